#pragma once

#include <urge/core/rows.hpp>
#include <urge/rules/op.hpp>

// A scope's operations in the form that runs. There are two layouts of the same arithmetic:
//   wide    a block of rows (targets, or a crowd's agents); a value is a column, and a pack holds neighbouring rows
//   narrow  one agent; a value is one float, and a pack holds different nodes of one kind
namespace urge::detail {

enum Layout : std::uint8_t { wide, narrow };

struct Operand {
    enum Kind : std::uint8_t {
        values,         ///< Neighbouring values, from `at` on.
        constants,      ///< One pack in the pool, from `at` on.
        repeated,       ///< Narrow: the value `at`, in every lane.
        scattered,      ///< Narrow: the values whose places are listed from `at` on.
        half_scattered, ///< Narrow: the same, where only the first half of the lanes matter.
        permuted,       ///< Narrow: lanes of at most two packs; see Lanes::permute.
    };
    Index at = 0;
    Kind kind = values;
};

/// One operation, on a column or on a pack.
struct Step {
    Op op = Op::copy;
    std::uint8_t operand_count = 0;
    bool scaled = false; ///< Wide: its value is multiplied by the column `operands[2]`, which spares a step.
    Index pieces = 0; ///< Of a curve. For a narrow `mul`, the further factors, whose places follow those of the second.
    Index result = 0;
    Index parameters = 0; ///< In the pool: a float each when wide or for a long curve, else a pack each.
    Operand operands[3];
};

/// In wide code, a short curve's table is followed by the same numbers field by field: a row of this many pieces for
/// each PieceField. The last piece repeats to fill a row, except that a curve of up to four stands twice in it.
inline constexpr unsigned field_row = most_compared_pieces;

/// Where to find a node's value.
struct Address {
    Index segment = no_index; ///< no_index for a constant.
    Index slot[2]{};          ///< By Layout.
    float constant = 0;
};

/// A value that comes from outside the scope's arithmetic.
struct Fetch {
    Op op = Op::read;
    Index slot = 0;
    Index subject = 0; ///< read: the brain's read. History: the option. outer: how many scopes out it lives.
    Address outer{};
};

/// Runs `segment` for the rows in which `op` looks at its `operand`, given the first operand in the slot `test`.
struct Gate {
    Op op;
    unsigned operand;
    Index test;
    Index segment;
};

struct Stage {
    Vector<Gate> gates;
    Vector<Step> steps;
};

struct Segment {
    Vector<Index> needs;
    Vector<Fetch> fetches; ///< Reads first. Their numbers and their slots are consecutive.
    Index read_count = 0;
    bool simple = false; ///< It is some reads and one stage, and needs nothing else.
    Vector<Stage> stages;
    /// The slots that outlive a run of the segment.
    Index first_slot = 0;
    Index end_slot = 0;
};

/// In narrow code, the slot that holds 1.
inline constexpr Index slot_of_one = 0;

struct Code {
    Layout layout = wide;
    Vector<Segment> segments;
    Vector<float> pool;
    Vector<Index> places;
    Index slot_count = 0;
};

} // namespace urge::detail
