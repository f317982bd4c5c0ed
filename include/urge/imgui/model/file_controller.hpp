#pragma once

#include "brain_file.hpp"
#include "session.hpp"

namespace urge::detail::editing {

/// Opens, saves and closes a Session. Whatever would lose something waits on a question.
class FileController {
public:
    enum class Question : std::uint8_t {
        nothing,
        unsaved,   ///< Answer with `save`, `agree` or `cancel`.
        open_path, ///< Answer with `open` or `cancel`.
        save_path, ///< Answer with `save_as` or `cancel`.
        // Answer these with `agree` or `cancel`.
        changed_on_disk,
        file_exists,
        comments,
    };

    explicit FileController(Session& session) : session_(session) {}

    [[nodiscard]] Question question() const { return question_; }
    [[nodiscard]] const std::filesystem::path& path() const { return file_.path; }
    /// The file that a question about overwriting concerns.
    [[nodiscard]] const std::filesystem::path& target() const { return target_.path; }
    [[nodiscard]] bool modified() const { return !session_.history().is_saved(); }

    /// Each is true once after it has happened.
    [[nodiscard]] bool take_saved() { return std::exchange(saved_, false); }
    [[nodiscard]] bool take_closed() { return std::exchange(closed_, false); }

    void ask(Question question) { question_ = question; }

    Result<> open(const std::filesystem::path& path);

    void open(Graph graph, const std::filesystem::path& save_to);
    void close() { leave({}); }

    void save();

    void save_as(const std::filesystem::path& path);

    /// Opens or closes as was asked before a save. That waits until the save is taken, so that the game sees the brain
    /// that was saved.
    void resume();

    void agree() { question_ == Question::unsaved ? go_on() : write(); }

    void cancel();

private:
    /// What is to follow this brain: another, or else closing.
    struct Next {
        std::optional<Graph> graph{};
        BrainFile file{};
        bool from_disk = false;
    };

    void leave(Next next);

    void go_on();

    void write();

    Session& session_;
    BrainFile file_;
    BrainFile target_;
    Question question_ = Question::nothing;
    std::optional<Next> next_;
    bool saved_ = false;
    bool closed_ = false;
};

} // namespace urge::detail::editing
