#include "support/support.hpp"

#include <urge/core/envelope.hpp>

namespace envelope_tests {
using namespace urge::detail;

std::vector<std::byte> sealed(std::uint32_t version) {
    std::vector<std::byte> bytes(64);
    bytes.resize(seal({"urgetest", "sample", version}, bytes, [](Writer& writer) { writer.put(std::uint16_t{7}); }));
    return bytes;
}

TEST_CASE("stored bytes open in their own version and every later one, which learns how old they are") {
    for (const std::uint32_t version : {1U, 2U, 3U}) {
        const std::vector<std::byte> bytes = sealed(version);
        const auto opened = unseal({"urgetest", "sample", 3}, bytes);
        REQUIRE(opened);
        CHECK(opened->version == version);
        CHECK(Reader{opened->content}.get<std::uint16_t>() == 7);
    }
}

TEST_CASE("a version that is newer, or that never was, is refused by name") {
    CHECK(unseal({"urgetest", "sample", 3}, sealed(4)).error().message() ==
          "this sample has format version 4, but this urge reads versions 1 to 3");
    CHECK(unseal({"urgetest", "sample", 1}, sealed(0)).error().message() ==
          "this sample has format version 0, but this urge reads version 1");
}

} // namespace envelope_tests
