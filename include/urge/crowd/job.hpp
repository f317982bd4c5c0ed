#pragma once

#include <urge/core/access.hpp>
#include <urge/core/memory.hpp>

namespace urge {
/// What a parallel-for calls once with each number below its count. It is cheap to copy, and good for that one call.
class Job {
public:
    void operator()(std::size_t index) const { run_(work_, index); }

private:
    friend detail::Access;

    template <class Work>
        requires(!std::is_same_v<Work, Job>)
    explicit Job(const Work& work)
        : work_(&work),
          run_([](const void* erased, std::size_t index) { (*static_cast<const Work*>(erased))(index); }) {}

    const void* work_;
    void (*run_)(const void* work, std::size_t index);
};

namespace detail {

/// The game's parallel-for, with its type erased. Null `run` stands for the calling thread alone.
struct Workers {
    void* parallel_for = nullptr;
    void (*run)(void* parallel_for, std::size_t count, Job job) = nullptr;
};

template <class ParallelFor>
[[nodiscard]] Workers workers_of(ParallelFor& parallel_for) {
    constexpr bool callable = std::is_invocable_v<ParallelFor&, std::size_t, const Job&>;
    static_assert(callable, "urge: a parallel-for is called as parallel_for(count, job), and must call job(i) once for "
                            "each i below count before it returns");
    if constexpr (callable) {
        return {const_cast<void*>(static_cast<const void*>(address_in_memory(parallel_for))),
                [](void* erased, std::size_t count, Job job) { object_at<ParallelFor>(erased)(count, job); }};
    } else {
        return {};
    }
}

} // namespace detail
} // namespace urge
