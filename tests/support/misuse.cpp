#include "misuse.hpp"

#include <stdexcept>

void support::throw_misuse(const char* message) { throw std::domain_error{message}; }
