#pragma once

#include "pieces.hpp"

// What the pieces of a C++ brain hold.
namespace urge::detail {

struct SetSpec {
    String name;
    TargetSet set;
};

struct InputSpec {
    Graph::Input input;
    Source source;
    SharedSet set{};
};

/// A value that is made on first use, by whichever thread gets there first.
class Lazy {
public:
    Lazy() = default;
    Lazy(const Lazy& /*other*/) {}
    Lazy& operator=(const Lazy&) = delete;
    ~Lazy() = default;

    /// `make` returns a shared pointer. `spare` keeps the value of a thread that came second.
    template <class Make>
    [[nodiscard]] const void* get(const Make& make, Shared<const void>& spare) const {
        if (ready_.value() != 0) return owner_.get();
        spare = make();
        if (claims_.add(1) == 1) {
            owner_ = spare;
            ready_.add(1);
        }
        return spare.get();
    }

private:
    mutable Counter claims_;
    mutable Counter ready_;
    mutable Shared<const void> owner_;
};

/// A consideration. With Rule::name it is an input, or gives a name to its one operand.
struct Term {
    Expression head{}; ///< Without its operands.
    Vector<SharedTerm> operands{};
    Shared<const InputSpec> input{};
    Lazy alone{};
};

/// One action, or steps.
struct ActionSpec {
    Action action{};
    Vector<SharedAction> steps{};
};

struct OptionSpec {
    Graph::Option settings{}; ///< Without what the other members hold.
    SharedTerm score{};
    SharedTerm rank{};
    SharedTerm seats{};
    SharedSet set{};
    Vector<SharedAction> actions{};
    Vector<SharedOption> options{};
};

struct BrainSpec {
    Vector<SharedOption> options{};
    Vector<Shared<const ExpectationSpec>> expectations{};
};

struct ExpectationSpec {
    Graph::Expectation settings{};
    SharedTerm when{};
};

} // namespace urge::detail
