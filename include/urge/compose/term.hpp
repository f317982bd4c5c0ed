#pragma once

#include <urge/decide/brain.hpp>

// The pieces of a C++ brain, with their types erased. They are shared and never change.
namespace urge::detail {

struct SetSpec {
    String name;
    TargetSet set;
};

struct InputSpec {
    Graph::Input input;
    Source source;
    Shared<const SetSpec> set{};
};

struct Term;
using SharedTerm = Shared<const Term>;

/// A value that is made on first use, by whichever thread gets there first.
class Memento {
public:
    Memento() = default;
    Memento(const Memento& /*other*/) {}
    Memento& operator=(const Memento&) = delete;
    ~Memento() = default;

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
    Memento alone{};
};

template <class Term = detail::Term>
[[nodiscard]] SharedTerm make_term(Expression head, Vector<SharedTerm> operands = {}) {
    return share<Term>(Term{std::move(head), std::move(operands)});
}

/// One action, or steps.
struct ActionSpec {
    Action action{};
    Vector<ActionSpec> steps{};
};

struct OptionSpec {
    Graph::Option settings{}; ///< Without what the other members hold.
    SharedTerm score{};
    SharedTerm rank{};
    SharedTerm seats{};
    Shared<const SetSpec> set{};
    Vector<ActionSpec> actions{};
    Vector<OptionSpec> options{};
};

struct ExpectationSpec {
    Graph::Expectation settings{};
    SharedTerm when{};
};

} // namespace urge::detail
