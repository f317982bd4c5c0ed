#pragma once

// The definitions behind the scenarios, health reports, traces and diffs of <urge/testing.hpp>.

#include <urge/inspect/diff/diff.ipp>
#include <urge/inspect/health/agent_usage.ipp>
#include <urge/inspect/health/health.ipp>
#include <urge/inspect/health/health_report.ipp>
#include <urge/inspect/health/usage_totals.ipp>
#include <urge/inspect/scenario/happening.ipp>
#include <urge/inspect/scenario/timeline.ipp>
#include <urge/inspect/trace/recorder.ipp>
#include <urge/inspect/trace/replay.ipp>
#include <urge/inspect/trace/trace.ipp>
