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
    void start(Graph graph) {
        history_ = History{board_of(graph, catalogue_)};
        opened_ = std::move(graph);
        sheet_ = top_sheet;
        selection.clear();
        expanded_.clear();
        input = no_index;
        notice = {};
        preview_.sandbox = {};
        ++generation_;
        refresh();
    }

    void use(Catalogue catalogue) {
        catalogue_ = std::move(catalogue);
        // Parameters make nodes taller, so a layout that nobody has touched is done again.
        if (!history_.can_undo() && !history_.can_redo() && history_.is_saved()) return start(std::move(opened_));
        refresh();
    }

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
    [[nodiscard]] Subject subject() const {
        return selection.size() == 1 ? Subject{selection[0]} : Subject{.input = selection.empty() ? input : no_index};
    }

    Vector<Id> selection; ///< On the open sheet.
    Index input = no_index;
    Notice notice;

    void enter(Id sheet) {
        if (std::exchange(sheet_, sheet) != sheet) selection.clear();
    }

    void select(Subject subject) {
        if (subject.node != no_node) enter(board()[subject.node].sheet);
        selection.assign(subject.node != no_node ? 1 : 0, subject.node);
        input = subject.input;
    }

    /// Tells the user if it failed.
    bool report(const Result<>& result) {
        if (!result) notice = {result.error().message(), true};
        return static_cast<bool>(result);
    }

    /// Makes `board` the next state, if the work that was done on it succeeded. See History for `continued`.
    bool accept(Board board, const Result<>& work = {}, bool continued = false) {
        if (!report(work)) return false;
        notice = {};
        history_.push(std::move(board), continued);
        refresh();
        return true;
    }

    /// Links it from `from`, or into `to`, if one is given.
    bool create(const MenuEntry& offer, Point at, Id from = no_node, Socket to = {}) {
        Board next = board();
        const Result<Id> id = editing::create(next, offer, sheet_, at);
        if (!report(id)) return false;
        Result<> linked;
        if (from != no_node)
            linked = editing::link(next, from, {*id, first_port_for(next[*id], output_of(next[from]))});
        if (to.node != no_node) {
            linked = editing::link(next, *id, to);
            if (!next[*id].is_action())
                next.edit(*id).at.x -= card_of(next, BoardIndex{next}, catalogue_, *id, true, false).width;
        }
        if (!accept(std::move(next), linked)) return false;
        select({*id});
        return true;
    }

    bool link(Id from, Socket to) {
        Board next = board();
        const Result<> done = editing::link(next, from, to);
        return accept(std::move(next), done);
    }

    /// With `to`, the link is moved there.
    bool unlink(Socket socket, std::size_t position, Socket to = {}) {
        Board next = board();
        const Result<> done = to.node == no_node
                                  ? Result<>{}
                                  : editing::link(next, next[socket.node].ports[socket.port].links[position], to);
        if (done) editing::unlink(next, socket, position);
        return accept(std::move(next), done);
    }

    bool set(Subject subject, std::string_view key, const Value& value, bool continued = false) {
        Board next = board();
        const Result<> done = set_field(next, lookup(), catalogue_, subject, key, value);
        return accept(std::move(next), done, continued);
    }

    /// Does nothing if the field already reads so, or if the subject has gone while the user typed.
    bool type(Subject subject, const Field& field, std::string_view text) {
        if (subject.node != no_node && !board().has(subject.node)) return false;
        if (subject.input != no_index && subject.input >= board().header().graph.inputs.size()) return false;
        if (text == field.text) return true;
        const Result<Value> value = typed_into(field, text);
        return report(value) && set(subject, field.key, *value);
    }

    /// Part of a gesture.
    void move_selection(Point by) {
        if (selection.empty() || (by.x == 0 && by.y == 0)) return;
        Board next = board();
        for (const Id id : selection) {
            Point& at = next.edit(id).at;
            at = {clamped(at.x + by.x, -canvas_reach, canvas_reach), clamped(at.y + by.y, -canvas_reach, canvas_reach)};
        }
        history_.push(std::move(next), true);
    }

    void remove_selection() {
        if (selection.empty()) return;
        Board next = board();
        remove(next, selection);
        accept(std::move(next));
    }

    /// Lays out the open sheet.
    void tidy() {
        if (lookup().nodes_on(sheet_).empty()) return;
        Board next = board();
        Layout{next, picture_}.arrange(lookup().nodes_on(sheet_), {});
        accept(std::move(next));
    }

    /// Empty if nothing could be copied.
    [[nodiscard]] String copy() {
        if (selection.empty()) return {};
        const Result<String> text = copy_nodes(board(), selection);
        return report(text) ? *text : String{};
    }

    bool paste(std::string_view text, Point at) {
        Board next = board();
        const Result<Vector<Id>> pasted = paste_nodes(next, catalogue_, text, sheet_, at);
        if (!accept(std::move(next), pasted)) return false;
        selection = *pasted;
        if (selection.empty()) notice = {"What was pasted is among the inputs or the expectations."};
        return true;
    }

    void undo() { travel(&History::undo); }
    void redo() { travel(&History::redo); }
    void abandon_gesture() { travel(&History::abandon); }

    void mark_saved() {
        history_.mark_saved();
        opened_ = graph_of(board());
    }

    /// Shows or hides all of a node's settings on it.
    void toggle(Id id) {
        if (std::erase(expanded_, id) == 0) expanded_.push_back(id);
        refresh();
    }

    /// An expanded node covers its neighbours, so it folds up once it is no longer selected.
    void fold_the_rest() {
        if (std::erase_if(expanded_, [&](Id id) { return !contains(selection, id); }) != 0) refresh();
    }

    void try_out(Sandbox sandbox) {
        preview_.sandbox = std::move(sandbox);
        preview_.decide(board(), lookup());
    }

    /// Does nothing unless the expectation has been refuted.
    void load_counterexample(Id expectation) {
        const Proof* proof = preview_.proof(expectation);
        if (proof == nullptr || !proof->witness) return;
        Sandbox sandbox;
        sandbox.load(*proof->witness, lookup());
        try_out(std::move(sandbox));
        notice = {join("The sandbox now holds a counterexample to ", in_quotes(board()[expectation].name), '.')};
    }

    /// Once a frame, while the user is in the middle of nothing: ends any gesture, and proves a little.
    void rest() {
        history_.finish();
        preview_.prove();
    }

    [[nodiscard]] static Index first_port_for(const Node& node, Carries carried) {
        return node.kind == Kind::option && carried == Carries::action ? Index{actions_port} : 0;
    }

private:
    void travel(void (History::*step)()) {
        (history_.*step)();
        notice = {};
        refresh();
    }

    void refresh() {
        const Board& now = board();
        if (sheet_ != expectation_sheet && !(now.has(sheet_) && now[sheet_].kind == Kind::option)) sheet_ = top_sheet;
        std::erase_if(selection, [&](Id id) { return !now.has(id) || now[id].sheet != sheet_; });
        if (input >= now.header().graph.inputs.size()) input = no_index;
        picture_ = Picture{now, catalogue_, true, expanded_};
        checked_ = BoardProblems{now, lookup(), catalogue_};
        preview_.revise(now, lookup(), checked_);
        ++revision_;
    }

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
