#pragma once

#include "memory.hpp"

#if !URGE_HAS_GNU_EXTENSIONS
#include <atomic>
#endif

// Shared ownership without <memory> and <atomic>, which would be a tenth of the time that urge.hpp takes to include.
// A std::shared_ptr would also compile a class with a vtable for each of a game's lambdas.
namespace urge::detail {

/// A number that threads may share. What a thread did before changing it is visible to those that see the change.
class Counter {
public:
    explicit Counter(long start = 0) : value_(start) {}
    Counter(const Counter&) = delete;
    Counter& operator=(const Counter&) = delete;
    ~Counter() = default;

#if URGE_HAS_GNU_EXTENSIONS
    /// Returns the sum.
    long add(long amount) { return __atomic_add_fetch(&value_, amount, __ATOMIC_ACQ_REL); }
    [[nodiscard]] long value() const { return __atomic_load_n(&value_, __ATOMIC_ACQUIRE); }

private:
    long value_;
#else
    long add(long amount) { return value_.fetch_add(amount, std::memory_order_acq_rel) + amount; }
    [[nodiscard]] long value() const { return value_.load(std::memory_order_acquire); }

private:
    std::atomic<long> value_;
#endif
};

/// What lies in front of a shared object.
struct Owners {
    Counter count;
    void (*destroy)(Owners* owners) = nullptr;
};

/// One owner's hold on a shared object of any type.
class Ownership {
public:
    Ownership() = default;
    explicit Ownership(Owners* owners) : owners_(owners) {
        if (owners_ != nullptr) owners_->count.add(1);
    }
    Ownership(const Ownership& other) : Ownership(other.owners_) {}
    Ownership& operator=(const Ownership&) = delete;
    ~Ownership() {
        if (owners_ != nullptr) release(owners_);
    }

    void swap(Ownership& other) noexcept { std::swap(owners_, other.owners_); }
    [[nodiscard]] Owners* owners() const { return owners_; }

private:
    URGE_NOINLINE static void release(Owners* owners) {
        if (owners->count.add(-1) == 0) owners->destroy(owners);
    }

    Owners* owners_ = nullptr;
};

/// The part of std::shared_ptr that we use.
template <class T>
class Shared {
public:
    Shared() = default;
    Shared(std::nullptr_t /*none*/) {}
    /// One more owner of `object`.
    Shared(T* object, Owners* owners) : object_(object), hold_(owners) {}
    Shared(const Shared&) = default;
    Shared(Shared&& other) noexcept { swap(other); }
    template <class From>
        requires std::is_convertible_v<From*, T*>
    Shared(const Shared<From>& other) : Shared(other.get(), other.owners()) {}
    Shared& operator=(Shared other) noexcept {
        swap(other);
        return *this;
    }
    ~Shared() = default;

    void swap(Shared& other) noexcept {
        T* const mine = object_;
        object_ = other.object_;
        other.object_ = mine;
        hold_.swap(other.hold_);
    }

    [[nodiscard]] T* get() const { return object_; }
    [[nodiscard]] Owners* owners() const { return hold_.owners(); }
    [[nodiscard]] T* operator->() const { return object_; }
    [[nodiscard]] std::add_lvalue_reference_t<T> operator*() const { return *object_; }
    explicit operator bool() const { return object_ != nullptr; }
    [[nodiscard]] bool operator==(const Shared& other) const { return object_ == other.object_; }

private:
    T* object_ = nullptr;
    Ownership hold_;
};

template <class T>
struct Owned : Owners {
    template <class... Arguments>
    explicit Owned(std::in_place_t /*tag*/, Arguments&&... arguments) : object(std::forward<Arguments>(arguments)...) {
        destroy = [](Owners* owners) {
            auto* self = static_cast<Owned*>(owners);
            self->~Owned();
            URGE_ALLOCATOR<Owned>{}.deallocate(self, 1);
        };
    }

    T object;
};

template <class T, class... Arguments>
[[nodiscard]] Shared<T> share(Arguments&&... arguments) {
    struct Room {
        Owned<T>* bytes = URGE_ALLOCATOR<Owned<T>>{}.allocate(1);
        ~Room() { // Should the constructor throw.
            if (bytes != nullptr) URGE_ALLOCATOR<Owned<T>>{}.deallocate(bytes, 1);
        }
    } room;
    auto* owned = ::new (static_cast<void*>(room.bytes)) Owned<T>(std::in_place, std::forward<Arguments>(arguments)...);
    room.bytes = nullptr;
    return {address_in_memory(owned->object), owned};
}

} // namespace urge::detail
