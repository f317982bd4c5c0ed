#pragma once

// Explanations, assertions, scenarios, health reports, traces and proofs. docs/testing.md is the manual.

#include "inspect/explain.hpp"
#include "urge.hpp"
