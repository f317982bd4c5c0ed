#pragma once

// The tests' URGE_CONFIG_HEADER: misuse throws, so that it can be tested.

namespace support {
[[noreturn]] void throw_misuse(const char* message);
} // namespace support

#define URGE_ASSERT(condition, message) ((condition) ? void() : ::support::throw_misuse(message))
