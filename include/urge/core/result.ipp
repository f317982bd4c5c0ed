#pragma once

#include "result.hpp"

namespace urge {

URGE_FUNC Error::Error(Vector<Problem> problems) : problems_(std::move(problems)) {}

URGE_NOINLINE URGE_FUNC Error::Error(String message) : problems_(1) { problems_[0].message = std::move(message); }

// Every Result would otherwise hold a copy of these loops.
URGE_NOINLINE URGE_FUNC Error::Error(const Error& other) : problems_(other.problems_) {}
URGE_NOINLINE URGE_FUNC Error::~Error() {} // g++ warns of the attribute on "= default".
URGE_FUNC Error::Error(Error&& other) noexcept = default;
URGE_FUNC Error& Error::operator=(const Error& other) { return *this = Error{other}; }
URGE_FUNC Error& Error::operator=(Error&& other) noexcept = default;

URGE_COLD URGE_FUNC String Error::message() const {
    String text;
    for (const Problem& problem : problems_) {
        if (!text.empty()) text += '\n';
        if (!problem.file.empty()) text += detail::join(detail::printable(problem.file), ':');
        if (problem.line != 0) text += detail::join(problem.line, ':', problem.column, ':');
        if (!problem.file.empty() || problem.line != 0) text += ' ';
        text += problem.message;
    }
    return text;
}

URGE_COLD URGE_FUNC void detail::fatal_misuse(const Error& error) { fatal_misuse(error.message().c_str()); }

} // namespace urge
