#include <urge/determinism.hpp>

int main() {
    const urge::Result<> result = urge::check_determinism();
    std::puts(result ? "deterministic" : result.error().message().c_str());
    return result ? 0 : 1;
}
