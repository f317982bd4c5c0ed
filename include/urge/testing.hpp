#pragma once

// Explanations, assertions, scenarios, health reports, traces and proofs. docs/testing.md is the manual.

#include "inspect/health.hpp"
#include "inspect/scenario.hpp"
#include "urge.hpp"
