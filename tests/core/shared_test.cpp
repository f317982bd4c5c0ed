#include "support/support.hpp"

#include <thread>
#include <vector>

namespace shared_tests {
using urge::detail::share;
using urge::detail::Shared;

struct alignas(64) Mortal {
    explicit Mortal(int& count, bool refuse = false) : deaths(&count) {
        if (refuse) throw std::runtime_error{"refused"};
    }
    Mortal(const Mortal&) = delete;
    Mortal& operator=(const Mortal&) = delete;
    ~Mortal() { ++*deaths; }

    int* deaths;
};

TEST_CASE("a shared object is destroyed once, by its last owner of any type") {
    int deaths = 0;
    Shared<Mortal> first = share<Mortal>(deaths);
    CHECK(reinterpret_cast<std::uintptr_t>(first.get()) % alignof(Mortal) == 0);
    Shared<const void> erased = first;
    const Shared<const void>& same = erased;
    erased = same;
    first = nullptr;
    Shared<const void> last = std::move(erased);
    CHECK(deaths == 0);
    last = share<Mortal>(deaths);
    CHECK(deaths == 1);
    CHECK_THROWS(static_cast<void>(share<Mortal>(deaths, true))); // LeakSanitizer sees whether its room was freed.
    CHECK(deaths == 1);
}

TEST_CASE("threads can copy one shared pointer") {
    int deaths = 0;
    Shared<Mortal> shared = share<Mortal>(deaths);
    const auto copy_often = [&] {
        for (int i = 0; i < 200; ++i) static_cast<void>(std::vector<Shared<Mortal>>(100, shared));
    };
    std::thread other{copy_often};
    copy_often();
    other.join();
    CHECK(deaths == 0);
    shared = nullptr;
    CHECK(deaths == 1);
}

} // namespace shared_tests
