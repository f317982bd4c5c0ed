#pragma once

#include "clipboard.hpp"
#include "history.hpp"
#include "preview.hpp"

namespace urge::detail::editing {

/// One brain being edited: its states, what is selected, and all that follows from them. It draws nothing.
class Session {
public:
    /// The latest thing that the user should know.
    struct Notice {
        String text{};
        bool is_error = false;
    };

    Session() { start({}); }

    /// Forgets the old brain.
    void start(Graph graph);

    void use(Catalogue catalogue);

    [[nodiscard]] const Board& board() const { return history_.board(); }
    [[nodiscard]] const History& history() const { return history_; }
    [[nodiscard]] const Catalogue& catalogue() const { return catalogue_; }
    [[nodiscard]] const Picture& picture() const { return picture_; }
    [[nodiscard]] const BoardIndex& lookup() const { return picture_.lookup; }
    [[nodiscard]] const BoardProblems& checked() const { return checked_; }
    [[nodiscard]] const Preview& preview() const { return preview_; }
    [[nodiscard]] Id sheet() const { return sheet_; }
    /// Counts the brains that have been opened.
    [[nodiscard]] unsigned generation() const { return generation_; }
    /// Changes whenever the picture does.
    [[nodiscard]] unsigned revision() const { return revision_; }

    /// What the inspector shows.
    [[nodiscard]] Subject subject() const;

    Vector<Id> selection; ///< On the open sheet.
    Index input = no_index;
    Notice notice;

    void enter(Id sheet);

    void select(Subject subject);

    /// Tells the user if it failed.
    bool report(const Result<>& result);

    /// Makes `board` the next state, if the work that was done on it succeeded. See History for `continued`.
    bool accept(Board board, const Result<>& work = {}, bool continued = false);

    /// Links it from `from`, or into `to`, if one is given.
    bool create(const MenuEntry& offer, Point at, Id from = no_node, Socket to = {});

    bool link(Id from, Socket to);

    /// With `to`, the link is moved there.
    bool unlink(Socket socket, std::size_t position, Socket to = {});

    bool set(Subject subject, std::string_view key, const Value& value, bool continued = false);

    /// Does nothing if the field already reads so, or if the subject has gone while the user typed.
    bool type(Subject subject, const Field& field, std::string_view text);

    /// Part of a gesture.
    void move_selection(Point by);

    void remove_selection();

    /// Lays out the open sheet.
    void tidy();

    /// Empty if nothing could be copied.
    [[nodiscard]] String copy();

    bool paste(std::string_view text, Point at);

    void undo() { travel(&History::undo); }
    void redo() { travel(&History::redo); }
    void abandon_gesture() { travel(&History::abandon); }

    void mark_saved();

    /// Shows or hides all of a node's settings on it.
    void toggle(Id id);

    /// An expanded node covers its neighbours, so it folds up once it is no longer selected.
    void fold_the_rest();

    void try_out(Sandbox sandbox);

    /// Does nothing unless the expectation has been refuted.
    void load_counterexample(Id expectation);

    /// Once a frame, while the user is in the middle of nothing: ends any gesture, and proves a little.
    void rest();

    [[nodiscard]] static Index first_port_for(const Node& node, Carries carried);

private:
    void travel(void (History::*step)());

    void refresh();

    Catalogue catalogue_;
    Graph opened_;
    History history_;
    Id sheet_ = top_sheet;
    Vector<Id> expanded_;
    Picture picture_;
    BoardProblems checked_;
    Preview preview_;
    unsigned generation_ = 0;
    unsigned revision_ = 0;
};

} // namespace urge::detail::editing
