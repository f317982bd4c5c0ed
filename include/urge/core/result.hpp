#pragma once

#include "link_check.hpp"
#include "text.hpp"

#include <optional>

namespace urge {

/// One thing that is wrong with a brain or a snapshot.
struct Problem {
    String message{};
    /// Where it is in the brain, as a JSON pointer into the brain's file form, such as `/options/1/score`.
    String pointer{};
    /// Where it is in a file, counted from 1. Empty and 0 when no file is involved.
    String file{};
    std::size_t line = 0;
    std::size_t column = 0;
};

/// Every problem that was found.
class Error {
public:
    explicit Error(Vector<Problem> problems);
    explicit Error(String message);
    Error(const Error& other);
    Error(Error&& other) noexcept;
    Error& operator=(const Error& other);
    Error& operator=(Error&& other) noexcept;
    ~Error();

    [[nodiscard]] const Vector<Problem>& problems() const { return problems_; }

    /// A line per problem: `FILE:LINE:COLUMN: message`, with as much of the place as is known.
    [[nodiscard]] String message() const;

private:
    Vector<Problem> problems_;
};

template <class T = void>
class Result;

namespace detail {
/// Asserts with the error's message.
[[noreturn]] void fatal_misuse(const Error& error);
} // namespace detail

/// Success, or an Error.
template <>
class [[nodiscard]] Result<void> {
public:
    Result() = default;
    Result(Error error) : error_(std::move(error)) {}

    explicit operator bool() const { return !error_; }

    [[nodiscard]] const Error& error() const {
        if (!error_) detail::fatal_misuse("error() of a Result that holds no error");
        return *error_;
    }

private:
    std::optional<Error> error_;
};

/// A value, or an Error. Taking the value of a failed Result asserts with the error's message.
template <class T>
class [[nodiscard]] Result : public Result<void> {
public:
    Result(T value) : value_(std::move(value)) {}
    Result(Error error) : Result<void>(std::move(error)) {}

    [[nodiscard]] const T& operator*() const& { return value_of(*this); }
    [[nodiscard]] T& operator*() & { return value_of(*this); }
    [[nodiscard]] T operator*() && { return std::move(value_of(*this)); }
    [[nodiscard]] const T* operator->() const { return &value_of(*this); }
    [[nodiscard]] T* operator->() { return &value_of(*this); }

private:
    template <class Self>
    [[nodiscard]] static auto& value_of(Self& self) {
        if (!self.value_) detail::fatal_misuse(self.error());
        return *self.value_;
    }

    std::optional<T> value_;
};

} // namespace urge
