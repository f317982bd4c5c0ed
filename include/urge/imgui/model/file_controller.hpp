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

    Result<> open(const std::filesystem::path& path) {
        const Result<String> text = read_file(path);
        if (!text) return text.error();
        Result<Graph> graph = read_unfinished(*text, name_of_file(path));
        if (!graph) return graph.error();
        leave({std::move(*graph), {path, *text}, true});
        return {};
    }

    void open(Graph graph, const std::filesystem::path& save_to) { leave({std::move(graph), {save_to}}); }
    void close() { leave({}); }

    void save() {
        if (file_.path.empty()) return ask(Question::save_path);
        target_ = file_;
        write();
    }

    void save_as(const std::filesystem::path& path) {
        std::error_code unrelated;
        target_ = std::filesystem::equivalent(path, file_.path, unrelated) ? file_ : BrainFile{path};
        write();
    }

    /// Opens or closes as was asked before a save. That waits until the save is taken, so that the game sees the brain
    /// that was saved.
    void resume() {
        if (next_ && !saved_ && question_ == Question::nothing) go_on();
    }

    void agree() { question_ == Question::unsaved ? go_on() : write(); }

    void cancel() {
        question_ = Question::nothing;
        next_.reset();
    }

private:
    /// What is to follow this brain: another, or else closing.
    struct Next {
        std::optional<Graph> graph{};
        BrainFile file{};
        bool from_disk = false;
    };

    void leave(Next next) {
        next_ = std::move(next);
        modified() ? ask(Question::unsaved) : go_on();
    }

    void go_on() {
        question_ = Question::nothing;
        if (!next_) return;
        closed_ = !next_->graph;
        if (next_->graph) {
            session_.start(std::move(*next_->graph));
            file_ = std::move(next_->file);
        }
        next_.reset();
    }

    void write() {
        constexpr Question questions[] = {Question::nothing, Question::changed_on_disk, Question::file_exists,
                                          Question::comments};
        const Result<String> text = to_json(graph_of(session_.board()));
        if (!session_.report(text)) return cancel();
        question_ = questions[static_cast<std::size_t>(target_.next_loss())];
        if (question_ != Question::nothing) return;
        if (!session_.report(replace_file(target_.path, *text))) return cancel();
        file_ = {target_.path, *text};
        session_.mark_saved();
        saved_ = true;
        const std::size_t problems = session_.checked().findings.size();
        session_.notice = {join("Saved ", printable(name_of_file(file_.path.filename())),
                                problems == 0
                                    ? String{"."}
                                    : join(", but a game will refuse it for its ", counted(problems, "problem"), '.')),
                           problems != 0};
        // The file that was to be opened may be the one that has just been written.
        std::error_code unrelated;
        if (next_ && next_->from_disk && std::filesystem::equivalent(next_->file.path, file_.path, unrelated))
            next_.reset();
    }

    Session& session_;
    BrainFile file_;
    BrainFile target_;
    Question question_ = Question::nothing;
    std::optional<Next> next_;
    bool saved_ = false;
    bool closed_ = false;
};

} // namespace urge::detail::editing
