#pragma once

// Explanations, assertions, scenarios, health reports, traces and proofs. docs/testing.md is the manual.

#include "inspect/diff.hpp"
#include "inspect/health.hpp"
#include "inspect/prove/prove.hpp"
#include "inspect/recorder.hpp"
#include "inspect/scenario.hpp"
#include "urge.hpp"
