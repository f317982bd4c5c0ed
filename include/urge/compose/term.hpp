#pragma once

#include <urge/decide/brain.hpp>

#include <atomic>

// The pieces of a C++ brain, with their types erased. They are shared and never change.
namespace urge::detail {

struct SetSpec {
    String name;
    TargetSet set;
};

struct InputSpec {
    Graph::Input input;
    Source source;
    std::shared_ptr<const SetSpec> set{};
};

struct Term;
using SharedTerm = std::shared_ptr<const Term>;

/// A value that is made on first use, by whichever thread gets there first.
class Memento {
public:
    Memento() = default;
    Memento(const Memento& /*other*/) {}
    Memento& operator=(const Memento&) = delete;
    ~Memento() = default;

    /// `make` returns a shared pointer. `spare` keeps the value of a thread that came second.
    template <class Make>
    [[nodiscard]] const void* get(const Make& make, std::shared_ptr<const void>& spare) const {
        if (const void* made = ready_.load(std::memory_order_acquire)) return made;
        spare = make();
        if (!claimed_.exchange(true)) {
            owner_ = spare;
            ready_.store(spare.get(), std::memory_order_release);
        }
        return spare.get();
    }

private:
    mutable std::atomic<const void*> ready_{nullptr};
    mutable std::atomic<bool> claimed_{false};
    mutable std::shared_ptr<const void> owner_;
};

/// A consideration. With Rule::name it is an input, or gives a name to its one operand.
struct Term {
    Expression head{}; ///< Without its operands.
    Vector<SharedTerm> operands{};
    std::shared_ptr<const InputSpec> input{};
    Memento alone{};
};

[[nodiscard]] inline SharedTerm make_term(Expression head, Vector<SharedTerm> operands = {}) {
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
    std::shared_ptr<const SetSpec> set{};
    Vector<ActionSpec> actions{};
    Vector<OptionSpec> options{};
};

struct ExpectationSpec {
    Graph::Expectation settings{};
    SharedTerm when{};
};

} // namespace urge::detail
