#pragma once

#include <urge/core/config.hpp>

#include <exception>
#include <utility>

namespace urge::detail {

/// Keeps the first exception of a tick until the other rows have had their turns.
class FirstException {
public:
    /// False if `work` threw.
    template <class Work>
    [[nodiscard]] URGE_INLINE bool attempt(const Work& work) {
#if URGE_HAS_EXCEPTIONS
        try {
            work();
        } catch (...) {
            if (!std::current_exception()) throw; // It is not C++'s, such as a thread's cancellation.
            if (!first_) first_ = std::current_exception();
            return false;
        }
#else
        work();
#endif
        return true;
    }

    void add(const FirstException& later) {
        if (!first_) first_ = later.first_;
    }

    void rethrow() const {
        if (first_) std::rethrow_exception(first_);
    }

private:
    std::exception_ptr first_;
};

} // namespace urge::detail
