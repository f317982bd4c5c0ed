#pragma once

#include "watcher.hpp"
#include <urge/core/file.hpp>

namespace urge::detail {

URGE_FUNC String FileWatch::name() const { return name_of_file(path_); }

URGE_FUNC const Result<String>* FileWatch::poll() {
    std::error_code ignored; // Reading the file reports it.
    const Stamp stamp{std::filesystem::last_write_time(path_, ignored), std::filesystem::file_size(path_, ignored)};
    if (settled_ && stamp == stamp_) return nullptr;
    // File times are coarse, so a file that was written a moment ago can change again and keep its stamp.
    const bool old = stamp.first < std::filesystem::file_time_type::clock::now() - std::chrono::seconds{3};
    Result<String> content = read_file(path_);
    stamp_ = stamp;
    settled_ = content && old;
    if (last_ && same(*last_, content)) return nullptr;
    return &last_.emplace(std::move(content));
}

URGE_FUNC bool FileWatch::same(const Result<String>& a, const Result<String>& b) {
    if (a && b) return *a == *b;
    return !a && !b && a.error().message() == b.error().message();
}

} // namespace urge::detail
