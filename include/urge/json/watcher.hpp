#pragma once

#include "load.hpp"

namespace urge {
namespace detail {

/// Tells when a file's content is no longer what it was.
class FileWatch {
public:
    explicit FileWatch(std::filesystem::path path) : path_(std::move(path)) {}

    /// As problems name it.
    [[nodiscard]] String name() const;

    /// The content, or why it cannot be read; null if that is no news.
    [[nodiscard]] const Result<String>* poll();

private:
    using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

    [[nodiscard]] static bool same(const Result<String>& a, const Result<String>& b);

    std::filesystem::path path_;
    Stamp stamp_;
    bool settled_ = false;
    std::optional<Result<String>> last_;
};

} // namespace detail

/// Loads a brain file again whenever it changes. It has no thread: the game polls it, and gives the new brain to its
/// agents with `set_brain`.
template <class Agent, class... World>
class Watcher {
public:
    Watcher(std::filesystem::path path, Vocabulary<Agent, World...> vocabulary)
        : file_(std::move(path)), vocabulary_(std::move(vocabulary)) {}

    /// The first call gives the file's brain or its error. Later calls give nothing until the file has changed.
    [[nodiscard]] std::optional<Result<Brain<Agent, World...>>> poll() {
        const Result<String>* content = file_.poll();
        if (content == nullptr) return std::nullopt;
        if (!*content) return content->error();
        return parse_brain(**content, vocabulary_, file_.name());
    }

private:
    detail::FileWatch file_;
    Vocabulary<Agent, World...> vocabulary_;
};

} // namespace urge
