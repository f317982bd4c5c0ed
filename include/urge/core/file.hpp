#pragma once

#include "result.hpp"

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>

#ifdef _WIN32
#include <chrono>
#include <fcntl.h>
#include <io.h>
#include <share.h>
#include <sys/stat.h>
#include <thread>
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

/// Null, with errno set, if it is there already or cannot be made.
[[nodiscard]] inline OpenFile create_file(const std::filesystem::path& path) {
#ifdef _WIN32
    // The old C runtime, which MinGW uses, has no "x" mode.
    int descriptor = -1;
    errno = _wsopen_s(&descriptor, path.c_str(), _O_CREAT | _O_EXCL | _O_WRONLY | _O_BINARY, _SH_DENYNO,
                      _S_IREAD | _S_IWRITE);
    return OpenFile{descriptor == -1 ? nullptr : _fdopen(descriptor, "wb")};
#else
    return open_file(path, "wbx");
#endif
}

/// Makes a file of a new name beside `target`, and puts that name in `fresh`.
[[nodiscard]] inline OpenFile create_beside(const std::filesystem::path& target, std::filesystem::path& fresh) {
    for (unsigned attempt = 0;; ++attempt) {
        fresh = target.parent_path() / join(".urge-", attempt, ".tmp").c_str();
        if (OpenFile file = create_file(fresh); file || errno != EEXIST) return file;
    }
}

[[nodiscard]] inline std::error_code rename_over(const std::filesystem::path& fresh,
                                                 const std::filesystem::path& target) {
    std::error_code error;
    std::filesystem::rename(fresh, target, error);
#ifdef _WIN32
    // Windows refuses while anyone has the file open, as a watcher or a virus scanner does for a moment.
    for (int wait = 1; error && wait <= 1024; wait *= 2) {
        std::this_thread::sleep_for(std::chrono::milliseconds{wait});
        std::filesystem::rename(fresh, target, error);
    }
#endif
    return error;
}

/// Writes a new file beside `target`, and renames it over that.
template <class Fill>
[[nodiscard]] std::error_code swap_in(const std::filesystem::path& target, const std::filesystem::file_status& old,
                                      const Fill& fill) {
    std::filesystem::path fresh;
    OpenFile file = create_beside(target, fresh);
    if (!file) return last_error();
    std::error_code ignored;
    bool renamed = false;
    const Finally clear_away{[&] {
        file.reset();
        if (!renamed) std::filesystem::remove(fresh, ignored);
    }};
    if (std::filesystem::exists(old)) std::filesystem::permissions(fresh, old.permissions(), ignored);
    if (!fill(file.get()) || !flush_to_disk(file.get())) return last_error();
    file.reset();
    const std::error_code error = rename_over(fresh, target);
    renamed = !error;
    return error;
}

[[nodiscard]] inline bool is_read_only(const std::filesystem::file_status& file) {
    using std::filesystem::perms;
    return (file.permissions() & (perms::owner_write | perms::group_write)) == perms::none;
}

/// Gives a file new content all at once: a reader sees the old or the new, and after a failure the old is intact.
/// A link is followed, a read-only file is left alone, and a pipe or a device is simply written to.
/// `fill(std::FILE*)` writes and flushes the content. It returns false, with errno set, on failure.
template <class Fill>
Result<> replace_file_with(const std::filesystem::path& path, const Fill& fill) {
    namespace fs = std::filesystem;
    std::error_code error;
    const fs::file_status old = fs::status(path, error);
    if (!fs::exists(old)) {
        error = swap_in(path, old, fill);
    } else if (!fs::is_regular_file(old)) {
        const OpenFile file = open_file(path, "wb");
        if (!file || !fill(file.get())) error = last_error();
    } else if (is_read_only(old)) {
        error = std::make_error_code(std::errc::permission_denied);
    } else if (const fs::path target = fs::canonical(path, error); !error) {
        error = swap_in(target, old, fill);
    }
    return error ? Result<>{file_error(path, "write", error)} : Result<>{};
}

inline Result<> replace_file(const std::filesystem::path& path, std::string_view bytes) {
    return replace_file_with(path, [&](std::FILE* file) { return write_all(file, bytes); });
}

/// The error that `replace_file` can already be seen to give. It leaves nothing changed.
inline Result<> can_replace_file(const std::filesystem::path& path) {
    namespace fs = std::filesystem;
    std::error_code error;
    const fs::file_status old = fs::status(path, error);
    if (fs::is_directory(old)) return file_error(path, "write", std::make_error_code(std::errc::is_a_directory));
    if (fs::exists(old) && !fs::is_regular_file(old)) return {};
    if (fs::exists(old) && is_read_only(old))
        return file_error(path, "write", std::make_error_code(std::errc::permission_denied));
    fs::path fresh;
    if (!create_beside(fs::exists(old) ? fs::canonical(path, error) : path, fresh))
        return file_error(path, "write", last_error());
    fs::remove(fresh, error);
    return {};
}

} // namespace urge::detail
