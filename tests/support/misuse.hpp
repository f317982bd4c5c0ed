#pragma once

// Every test file starts with this, so that misuse throws and can be tested.

#include <stdexcept>

namespace support {
struct Misuse : std::logic_error {
    using std::logic_error::logic_error;
};
} // namespace support

#define URGE_ASSERT(condition, message) ((condition) ? void() : throw ::support::Misuse(message))
