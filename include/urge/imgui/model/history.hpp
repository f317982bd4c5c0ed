#pragma once

#include "board.hpp"

namespace urge::detail::editing {

/// Every state that a Board has been in since it was opened.
class History {
public:
    explicit History(Board board = {}) : states_{std::move(board)} {}

    [[nodiscard]] const Board& board() const { return states_[now_]; }
    [[nodiscard]] bool can_undo() const { return now_ != 0; }
    [[nodiscard]] bool can_redo() const { return now_ + 1 != states_.size(); }
    [[nodiscard]] bool is_saved() const { return now_ == saved_; }

    /// The changes of a gesture, such as a drag, are one step: those that are `continued`, until `finish`.
    void push(Board board, bool continued) {
        if (!continued || !open_) {
            displaced_.clear();
            for (++now_; states_.size() > now_; states_.pop_back()) displaced_.push_back(std::move(states_.back()));
            saved_before_ = saved_;
        }
        if (saved_ >= now_) saved_ = no_index;
        states_.resize(now_);
        states_.push_back(std::move(board));
        open_ = continued;
    }

    void finish() { open_ = false; }

    /// As if the gesture in hand had never begun: what could be redone before it can be again.
    void abandon() {
        if (!std::exchange(open_, false)) return;
        states_.resize(now_--);
        for (; !displaced_.empty(); displaced_.pop_back()) states_.push_back(std::move(displaced_.back()));
        saved_ = saved_before_;
    }

    [[nodiscard]] bool in_gesture() const { return open_; }

    void undo() { go_to(can_undo() ? now_ - 1 : now_); }
    void redo() { go_to(can_redo() ? now_ + 1 : now_); }

    void mark_saved() {
        saved_ = now_;
        finish();
    }

private:
    void go_to(Index state) {
        now_ = state;
        finish();
    }

    Vector<Board> states_;
    Index now_ = 0;
    Index saved_ = 0;
    bool open_ = false;
    Vector<Board> displaced_; ///< What the latest step cut off, last first.
    Index saved_before_ = 0;
};

} // namespace urge::detail::editing
