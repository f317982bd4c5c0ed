#pragma once

#include "program.hpp"

#include <span>

namespace urge::detail {

/// The values of one scope, for one agent or for a block of rows.
struct Frame {
    const Code* code = nullptr;
    float* values = nullptr;
    Rows* done = nullptr; ///< By segment: the rows that it has run for.
    unsigned rows = 0;
    Frame* parent = nullptr;
    unsigned parent_row = 0;
    /// In a scope of targets: each row's handle and id, and the key of the enclosing targets.
    std::byte* handles = nullptr;

    std::uint64_t* ids = nullptr;
    std::uint64_t enclosing = 0;

    [[nodiscard]] static std::size_t room_for(const Code& code) {
        return Arena::room_for<float>(code.slot_count) + Arena::room_for<Rows>(code.segments.size());
    }

    Frame(const Code& scope, Arena& arena)
        : code(&scope), values(arena.take<float>(scope.slot_count)), done(arena.take<Rows>(scope.segments.size())) {}

    /// Starts on `count` new rows.
    void reset(unsigned count) {
        rows = count;
        if (code->segments.size() <= 2) { // Spares the commonest brains a call.
            if (!code->segments.empty()) done[0] = done[1] = 0;
        } else {
            std::fill_n(done, code->segments.size(), Rows{0});
        }
    }

    /// The rows' values at an address that is not a constant's.
    [[nodiscard]] const float* column(const Address& address) const { return values + address.slot[code->layout]; }
};

/// The rows of a column whose value is above `floor`, or NaN.
[[nodiscard]] inline Rows rows_above(const float* column, unsigned count, float floor) {
    using Pack = Lanes<BasePack>;
    Rows at_or_below = 0;
    for (unsigned row = 0; row < count; row += Pack::count)
        at_or_below |= Rows{Pack::bits(Pack::load(column + row) <= BasePack{floor})} << row;
    return ~at_or_below & first_rows(count);
}

/// A segment that is under way, and how far it has come.
struct SegmentRun {
    Frame* frame;
    const Segment* segment;
    Rows rows;
    Index prepared = 0; ///< Its needs, and then its fetches.
    Index stage = 0;
    Index gate = 0;
    bool nan = false;
};

/// The most segments that can be under way at once: each is so only once, and only the last waits for no other.
[[nodiscard]] inline std::size_t most_segment_runs(const Program& program) {
    const auto waiting_in = [](const Code& code) {
        const auto is_outer = [](const Fetch& fetch) { return fetch.op == Op::outer; };
        const auto is_gated = [](const Stage& stage) { return !stage.gates.empty(); };
        std::size_t count = 0;
        for (const Segment& segment : code.segments)
            if (!segment.needs.empty() || std::any_of(segment.fetches.begin(), segment.fetches.end(), is_outer) ||
                std::any_of(segment.stages.begin(), segment.stages.end(), is_gated))
                ++count;
        return count;
    };
    // By scope, with the scopes around it.
    Vector<std::size_t> counts{(std::max)(waiting_in(program.narrow), waiting_in(program.wide[0]))};
    for (std::size_t scope = 1; scope < program.wide.size(); ++scope)
        counts.push_back(counts[program.circuit.scopes()[scope].parent] + waiting_in(program.wide[scope]));
    return *std::max_element(counts.begin(), counts.end()) + 1;
}

/// Runs segments on demand, without recursion, for a brain may chain thousands. `Host`, which derives from it, supplies
/// what lies outside the arithmetic:
///   read_all(const Segment&, float* values)            reads the inputs of a simple narrow segment
///   fetch(const Fetch&, Frame&, Rows, float* column)   reads an input or a history rule
///   inspect(const Segment&, Frame&, Rows, bool nan)    sees what was read, after a NaN or when `inspecting`
template <class Host>
class Evaluator {
public:
    /// Makes sure that `segment` has run for `rows`.
    void need(Frame& frame, Index segment, Rows rows) {
        if ((rows & ~frame.done[segment]) != 0) run(frame, segment, rows);
    }

    [[nodiscard]] float value(Frame& frame, const Address& address, unsigned row) {
        if (address.segment == no_index) return address.constant;
        need(frame, address.segment, only_row(row));
        return frame.column(address)[row];
    }

private:
    friend Host;
    /// `runs` has room for `most_segment_runs`.
    Evaluator(const Kernels& kernels, SegmentRun* runs, bool inspecting)
        : kernels_(kernels), runs_(runs), inspecting_(inspecting) {}

    void run(Frame& frame, Index index, Rows wanted) {
        const Code& code = *frame.code;
        const Segment& segment = code.segments[index];
        // The commonest segment by far: one agent's own inputs, and then arithmetic on them.
        if (code.layout != narrow || !segment.simple) return run_any(frame, index, wanted);
        frame.done[index] = 1;
        static_cast<Host*>(this)->read_all(segment, frame.values);
        const bool nan = kernels_.run_narrow(code, segment.stages[0], frame.values, frame.values);
        if (nan || inspecting_) [[unlikely]]
            static_cast<Host*>(this)->inspect(segment, frame, 1, nan);
    }

    URGE_NOINLINE void run_any(Frame& frame, Index index, Rows wanted) {
        SegmentRun* run = runs_;
        if (!start(run, frame, index, wanted)) return;
        for (;;) {
            if (waits(*run)) {
                ++run;
            } else if (run != runs_) {
                --run;
            } else {
                return;
            }
        }
    }

    /// Puts a run at `place`, unless the segment has run for those rows.
    [[nodiscard]] static bool start(SegmentRun* place, Frame& frame, Index index, Rows wanted) {
        const Segment& segment = frame.code->segments[index];
        const Rows rows = wanted & ~frame.done[index];
        if (frame.done[index] == 0 && (frame.code->layout == wide || rows == 0)) clear_unread(frame, segment, rows);
        if (rows == 0) return false;
        frame.done[index] |= rows;
        ::new (place) SegmentRun{&frame, &segment, rows};
        return true;
    }

    /// Goes on with a run. True if it has started another, just after it, which must finish first.
    [[nodiscard]] URGE_INLINE bool waits(SegmentRun& run) {
        Frame& frame = *run.frame;
        const Code& code = *frame.code;
        const Segment& segment = *run.segment;
        const Rows rows = run.rows;
        const std::size_t needs = segment.needs.size();
        while (run.prepared < needs)
            if (const Index other = segment.needs[run.prepared++]; (rows & ~frame.done[other]) != 0)
                return start(&run + 1, frame, other, rows);
        for (const Fetch& fetch : std::span{segment.fetches}.subspan(run.prepared - needs)) {
            if (fetch.op != Op::outer) {
                static_cast<Host*>(this)->fetch(fetch, frame, rows, frame.values + fetch.slot);
            } else if (waits_for_outer(&run + 1, fetch, frame)) {
                return true;
            }
            ++run.prepared;
        }
        for (; run.stage < segment.stages.size(); ++run.stage, run.gate = 0) {
            const Stage& stage = segment.stages[run.stage];
            while (run.gate < stage.gates.size())
                if (open(&run + 1, stage.gates[run.gate++], frame, rows)) return true;
            run.nan |= code.layout == narrow ? kernels_.run_narrow(code, stage, frame.values, frame.values)
                                             : kernels_.run_wide(code, stage, frame.values, lowest_row(rows),
                                                                 static_cast<unsigned>(std::bit_width(rows)));
        }
        if (run.nan || inspecting_) [[unlikely]]
            static_cast<Host*>(this)->inspect(segment, frame, rows, run.nan);
        return false;
    }

    /// Packs also compute the rows beside those that are wanted, which must therefore hold ordinary numbers.
    static void clear_unread(Frame& frame, const Segment& segment, Rows rows) {
        if (rows != first_rows(frame.rows)) {
            std::fill(frame.values + segment.first_slot, frame.values + segment.end_slot, 0.0F);
        } else if (frame.rows % most_lanes != 0) {
            for (const Fetch& fetch : segment.fetches)
                std::fill_n(frame.values + fetch.slot + (frame.rows - frame.rows % most_lanes), most_lanes, 0.0F);
        }
    }

    /// Fetches a value of an enclosing scope, or else starts its segment at `place`.
    [[nodiscard]] URGE_NOINLINE static bool waits_for_outer(SegmentRun* place, const Fetch& fetch, Frame& frame) {
        const Frame* inner = &frame;
        for (Index out = 1; out < fetch.subject; ++out) inner = inner->parent;
        const Address& address = fetch.outer;
        const bool is_constant = address.segment == no_index;
        if (!is_constant && start(place, *inner->parent, address.segment, only_row(inner->parent_row))) return true;
        const float outer = is_constant ? address.constant : inner->parent->column(address)[inner->parent_row];
        for (unsigned row = 0; row < frame.rows; row += most_lanes)
            std::fill_n(frame.values + fetch.slot + row, most_lanes, outer);
        return false;
    }

    [[nodiscard]] URGE_NOINLINE static bool open(SegmentRun* place, const Gate& gate, Frame& frame, Rows rows) {
        Rows through = 0;
        for (; rows != 0; rows &= rows - 1) {
            const unsigned row = lowest_row(rows);
            if (looks_at(gate.op, gate.operand, frame.values[gate.test + row])) through |= only_row(row);
        }
        return start(place, frame, gate.segment, through);
    }

    const Kernels& kernels_;
    SegmentRun* runs_;
    bool inspecting_;
};

} // namespace urge::detail
