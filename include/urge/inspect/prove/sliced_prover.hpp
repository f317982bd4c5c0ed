#pragma once

#include "maths_mode.hpp"
#include "proofs.hpp"
#include <urge/core/shared.hpp>
#include <urge/graph/graph.hpp>

namespace urge::detail::proving::inline URGE_MATHS {

class ProofContext;

/// Settles the expectations of a brain a slice at a time, so that a window never waits for one. They take turns.
class SlicedProver {
public:
    /// `graph` is valid. `slice` is the steps that a call of `advance` aims to spend; `budget` is for each expectation.
    explicit SlicedProver(Graph graph, std::uint64_t slice = 50'000, std::uint64_t budget = ProofSettings{}.budget);

    SlicedProver(const SlicedProver&) = delete;
    SlicedProver& operator=(const SlicedProver&) = delete;
    ~SlicedProver() = default;

    [[nodiscard]] bool finished() const;
    /// Null until it is settled.
    [[nodiscard]] const Proof* proof(std::size_t number) const;

    /// Returns the steps that it took.
    std::uint64_t advance();

private:
    struct Question;

    static void give_up(Question& question, std::string_view why);

    /// The prover asks for the same searches in the same order each time. So it is run again and again with the
    /// answers so far, and its verdict counts once it has asked for none that is new.
    void examine(Question& question);

    /// The verdict of all cases is their weightiest.
    [[nodiscard]] static int weight_of(Proof::Verdict verdict);

    std::uint64_t slice_;
    std::uint64_t budget_;
    Shared<ProofContext> context_;
    Vector<Shared<Question>> questions_;
    std::size_t turn_ = 0;
};

} // namespace urge::detail::proving::inline URGE_MATHS
