#pragma once

#include <urge/decide/contest.hpp>
#include <urge/decide/mind.hpp>

namespace urge::detail {

/// A decision that has been made and not yet acted on.
struct Pending {
    enum Kind : std::uint8_t {
        postponed, ///< The row has to catch up first, and decides when its turn comes.
        routine,   ///< The top score won, in a row that no observer watches.
        decided,
        shown, ///< Decided, and its observer has seen that.
    };
    std::uint16_t mark = 0; ///< 1 + the number of the outermost option, or 0 for none.
    Kind kind = postponed;
    bool forced = false;

    [[nodiscard]] Index option() const { return Index{mark} - 1; }
};

/// The rest of a pending decision, in a brain that is not plain. Its chain follows, and then any Enquiries.
struct Particulars {
    Decision decision;
    Index depth = 0; ///< How many levels were running.
};

/// Holds the decisions of one wave: the rows whose inputs are all read before any of their callbacks run.
class Docket {
public:
    /// A wave is long enough to be worth sharing among threads, and short enough to stay in the cache.
    /// Its length depends on the brain alone, because results may depend on it.
    explicit Docket(const Blueprint& brain)
        : enquiries_at_(sizeof(Particulars) + (brain.levels.size() + 1) * sizeof(Pick)),
          stride_(brain.program.groups[0].plain.empty() ? enquiries_at_ + (brain.has_claims ? sizeof(Enquiries) : 0)
                                                        : 0),
          wave_(stride_ == 0 ? 16384 : 2048) {}

    [[nodiscard]] Index wave() const { return wave_; }
    [[nodiscard]] bool has_particulars() const { return stride_ != 0; }

    void reserve(std::size_t rows) {
        rows = (std::min)(rows, std::size_t{wave_});
        if (rows <= pending_.size()) return;
        particulars_ = Storage{rows * stride_};
        pending_.resize(rows);
        for (Index place = 0; stride_ != 0 && place < rows; ++place) {
            auto* made = ::new (bytes_of(place)) Particulars;
            made->decision.chain = reinterpret_cast<Pick*>(made + 1);
            if (stride_ > enquiries_at_) made->decision.enquiries = ::new (bytes_of(place) + enquiries_at_) Enquiries;
        }
    }

    [[nodiscard]] Pending& operator[](Index place) { return pending_[place]; }
    [[nodiscard]] Particulars& particulars(Index place) { return object_at<Particulars>(bytes_of(place)); }

    /// Readies `place` for the decision of a mind with `depth` levels running.
    [[nodiscard]] Decision& open(Index place, Index depth) {
        Particulars& own = particulars(place);
        own.depth = depth;
        if (own.decision.enquiries != nullptr) own.decision.enquiries->clear();
        own.decision.lost_targets = 0;
        own.decision.wait_count = 0;
        return own.decision;
    }

private:
    [[nodiscard]] std::byte* bytes_of(Index place) const { return particulars_.data() + place * stride_; }

    std::size_t enquiries_at_;
    std::size_t stride_;
    Index wave_;
    Vector<Pending> pending_;
    Storage particulars_;
};

} // namespace urge::detail
