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
        if (!continued || !open_) ++now_;
        if (saved_ >= now_) saved_ = no_index;
        states_.resize(now_);
        states_.push_back(std::move(board));
        open_ = continued;
    }

    void finish() { open_ = false; }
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
};

} // namespace urge::detail::editing
