#pragma once

#include <urge/core/time.hpp>
#include <urge/graph/graph.hpp>

#include <algorithm>
#include <span>

namespace urge::detail {

/// A choice that failed, and may not begin for now.
struct Bar {
    Micros until;
    std::uint64_t targets; ///< Their key. For an option that has targets, 0 bars them all, as version 1 could.
    std::uint64_t option;
};

/// An agent's bars, sorted by option and targets. It ends a mind, and is followed by room for the brain's `memory` of
/// them. Past that, they all move to the heap.
class BarTable {
public:
    explicit BarTable(Index room) : capacity_(room) {}

    [[nodiscard]] std::span<const Bar> all() const { return {first(), count_}; }

    /// A moment that has passed, if it is not barred.
    [[nodiscard]] Micros until(Index option, std::uint64_t targets, Micros now) const {
        if (now >= latest_) return long_ago;
        const Bar* found = place_of({0, targets, option});
        return found != first() + count_ && found->option == option && found->targets == targets ? found->until
                                                                                                 : long_ago;
    }

    /// Returns the option of the bar that had to be forgotten, or no_index.
    URGE_NOINLINE Index add(const Bar& added, Micros now) {
        latest_ = (std::max)(latest_, added.until);
        if (Bar* same = place_of(added); same != first() + count_ && !goes_before(added, *same)) {
            same->until = (std::max)(same->until, added.until);
            return no_index;
        }
        if (count_ == capacity_)
            count_ = static_cast<Index>(
                std::remove_if(first(), first() + count_, [&](const Bar& bar) { return bar.until <= now; }) - first());
        Index forgotten = no_index;
        if (count_ == most_bars) {
            Bar* nearest = std::min_element(first(), first() + count_,
                                            [](const Bar& a, const Bar& b) { return a.until < b.until; });
            if (added.until < nearest->until) return static_cast<Index>(added.option);
            forgotten = static_cast<Index>(nearest->option);
            std::copy(nearest + 1, first() + count_--, nearest);
        }
        if (count_ == capacity_) grow();
        Bar* place = place_of(added);
        std::copy_backward(place, first() + count_, first() + count_ + 1);
        *place = added;
        ++count_;
        return forgotten;
    }

    /// Frees what it has on the heap, and forgets all.
    void clear() {
        if (heap_ != nullptr) URGE_ALLOCATOR<Bar>{}.deallocate(heap_, capacity_);
        disown();
    }

    /// Forgets all, because a copy of its bytes has taken over.
    void disown() { *this = BarTable{0}; }

    /// The head of a copy that is only read, and is followed by all the bars.
    [[nodiscard]] BarTable as_copy() const {
        BarTable copy = *this;
        copy.heap_ = nullptr;
        return copy;
    }

private:
    [[nodiscard]] static bool goes_before(const Bar& a, const Bar& b) {
        return a.option != b.option ? a.option < b.option : a.targets < b.targets;
    }
    [[nodiscard]] Bar* first() const {
        return heap_ != nullptr ? heap_ : reinterpret_cast<Bar*>(const_cast<BarTable*>(this) + 1);
    }
    [[nodiscard]] Bar* place_of(const Bar& bar) const {
        return std::lower_bound(first(), first() + count_, bar, goes_before);
    }

    void grow() {
        const Index capacity = std::clamp<Index>(2 * capacity_, 16, most_bars);
        Bar* const larger = URGE_ALLOCATOR<Bar>{}.allocate(capacity);
        std::copy_n(first(), count_, larger);
        if (heap_ != nullptr) URGE_ALLOCATOR<Bar>{}.deallocate(heap_, capacity_);
        heap_ = larger;
        capacity_ = capacity;
    }

    Micros latest_ = long_ago; ///< No bar lasts beyond this.
    Bar* heap_ = nullptr;
    Index count_ = 0;
    Index capacity_;
};

} // namespace urge::detail
