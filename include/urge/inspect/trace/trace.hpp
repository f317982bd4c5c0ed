#pragma once

#include "history.hpp"
#include <urge/core/result.hpp>
#include <urge/inspect/scenario/happening.hpp>
#include <urge/inspect/situation/situation.hpp>

#include <filesystem>

namespace urge {

/// What a Recorder kept, as plain data. Each list is in the order of recording.
struct Trace {
    /// It stands alone: `replay` needs nothing else to make it again.
    struct Decision {
        std::uint64_t agent = 0;
        double time = 0;
        String option{};                 ///< The innermost chosen option's path; empty for none.
        Vector<std::uint64_t> targets{}; ///< The chosen targets, outermost first.
        /// Every input and set, but of the costly inputs only those that it read. Inner sets are inside their targets.
        Situation situation{};
        Map<String, float> scores{}; ///< The top score of each option that had an eligible choice.
        detail::History history{};   ///< For `replay`'s own use.
    };

    struct RecordedFault {
        std::uint64_t agent = 0;
        double time = 0;
        Fault::Kind kind = Fault::Kind::nan_input;
        String name{};
    };

    Vector<Decision> decisions{};
    Vector<Happening> events{};
    Vector<RecordedFault> faults{};
    std::uint64_t dropped = 0; ///< Earlier decisions, for which the recorder had no room.
    bool cut_short = false;    ///< The run that it records ended early.

    /// Versioned and checksummed, and the same on every platform. A trace holds at most 1 GiB.
    Result<Vector<std::byte>> to_bytes() const;
    static Result<Trace> from_bytes(std::span<const std::byte> bytes);

    /// Replaces the file all at once, so that a failure leaves the old one whole.
    Result<> save(const std::filesystem::path& file) const;
    static Result<Trace> load(const std::filesystem::path& file);
};

} // namespace urge
