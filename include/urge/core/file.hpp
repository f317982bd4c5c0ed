#pragma once

#include "result.hpp"

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>

#ifdef _WIN32
#include <io.h>
#include <share.h>
#else
#include <unistd.h>
#endif

namespace urge::detail {

/// The limit on a brain file.
inline constexpr std::size_t most_file_bytes = std::size_t{16} << 20U;

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using OpenFile = std::unique_ptr<std::FILE, CloseFile>;

/// Null, with errno set, on failure.
[[nodiscard]] inline OpenFile open_file(const std::filesystem::path& path, const char* mode) {
#ifdef _WIN32
    // What _wfopen does, which MSVC refuses as deprecated. _wfopen_s would lock others out of the file.
    return OpenFile{_wfsopen(path.c_str(), std::filesystem::path{mode}.c_str(), _SH_DENYNO)};
#else
    return OpenFile{std::fopen(path.c_str(), mode)};
#endif
}

[[nodiscard]] inline String name_of_file(const std::filesystem::path& path) {
    const std::u8string name = path.u8string();
    return {name.begin(), name.end()};
}

[[nodiscard]] inline std::error_code last_error() { return {errno, std::generic_category()}; }

[[nodiscard]] inline Error in_file(const std::filesystem::path& path, String message) {
    return Error{Vector<Problem>{{.message = std::move(message), .file = name_of_file(path)}}};
}

[[nodiscard]] inline Error file_error(const std::filesystem::path& path, std::string_view verb, std::error_code why) {
    return in_file(path, join("cannot ", verb, " this file: ", why.message()));
}

/// Appends to `bytes` until there are `size` of them, or the file ends. False, with errno set, on failure.
[[nodiscard]] inline bool read_up_to(std::FILE* file, std::size_t size, String& bytes) {
    char chunk[4096];
    while (bytes.size() < size && std::feof(file) == 0) {
        const std::size_t count = std::fread(chunk, 1, (std::min)(sizeof chunk, size - bytes.size()), file);
        if (std::ferror(file) != 0) return false;
        bytes.append(chunk, count);
    }
    return true;
}

/// The file's bytes. It stops one byte past `most_file_bytes`, which is enough to tell that there are too many.
inline Result<String> read_file(const std::filesystem::path& path) {
    const OpenFile file = open_file(path, "rb");
    String bytes;
    if (!file || !read_up_to(file.get(), most_file_bytes + 1, bytes)) return file_error(path, "read", last_error());
    return bytes;
}

[[nodiscard]] inline bool write_all(std::FILE* file, std::string_view bytes) {
    return std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size() && std::fflush(file) == 0;
}

[[nodiscard]] inline bool flush_to_disk(std::FILE* file) {
#ifdef _WIN32
    return _commit(_fileno(file)) == 0;
#else
    return fsync(fileno(file)) == 0 || errno == EINVAL; // Some file systems have no such call.
#endif
}

/// Writes a new file beside `target`, and renames it over that.
[[nodiscard]] inline std::error_code swap_in(const std::filesystem::path& target, std::string_view bytes,
                                             const std::filesystem::file_status& old) {
    std::filesystem::path fresh;
    OpenFile file;
    for (unsigned attempt = 0; !file; ++attempt) {
        fresh = target.parent_path() / join(".urge-", attempt, ".tmp").c_str();
        file = open_file(fresh, "wbx");
        if (!file && errno != EEXIST) return last_error();
    }
    std::error_code error;
    std::error_code ignored;
    if (std::filesystem::exists(old)) std::filesystem::permissions(fresh, old.permissions(), ignored);
    if (!write_all(file.get(), bytes) || !flush_to_disk(file.get())) error = last_error();
    file.reset();
    if (!error) std::filesystem::rename(fresh, target, error);
    if (error) std::filesystem::remove(fresh, ignored);
    return error;
}

/// Gives a file new content all at once: a reader sees the old or the new, and after a failure the old is intact.
/// A link is followed, a read-only file is left alone, and a pipe or a device is simply written to.
inline Result<> replace_file(const std::filesystem::path& path, std::string_view bytes) {
    namespace fs = std::filesystem;
    std::error_code error;
    const fs::file_status old = fs::status(path, error);
    if (!fs::exists(old)) {
        error = swap_in(path, bytes, old);
    } else if (!fs::is_regular_file(old)) {
        const OpenFile file = open_file(path, "wb");
        if (!file || !write_all(file.get(), bytes)) error = last_error();
    } else if ((old.permissions() & (fs::perms::owner_write | fs::perms::group_write)) == fs::perms::none) {
        error = std::make_error_code(std::errc::permission_denied);
    } else if (const fs::path target = fs::canonical(path, error); !error) {
        error = swap_in(target, bytes, old);
    }
    return error ? Result<>{file_error(path, "write", error)} : Result<>{};
}

} // namespace urge::detail
