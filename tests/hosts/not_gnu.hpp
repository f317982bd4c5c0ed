#pragma once

// Included first, it hides __GNUC__ as clang-cl does. The system's own headers need it, so they come before.
#include <bits/stdc++.h>
#include <nlohmann/json.hpp>
#include <unistd.h>

#undef __GNUC__
