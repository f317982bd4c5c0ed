#pragma once

#include "shared.hpp"

namespace urge::detail {

/// Blocks of memory of one size, which any threads borrow without a lock.
class BlockPool {
public:
    /// A cache line each, or threads that use neighbours would slow each other.
    struct alignas(16) Slot {
        Counter borrowers;
        Buffer block;
        std::byte padding[32];

        [[nodiscard]] bool try_take() {
            if (borrowers.value() != 0) return false;
            if (borrowers.add(1) == 1) return true;
            give_back();
            return false;
        }
        void give_back() { borrowers.add(-1); }
    };

    BlockPool() = default;
    /// It keeps at most `most` blocks.
    BlockPool(std::size_t block_size, std::size_t most) : block_size_(block_size), slots_(most) {}

    [[nodiscard]] std::size_t block_size() const { return block_size_; }

    /// Allocates until this many can be borrowed at once.
    void reserve(std::size_t count) const {
        for (std::size_t i = 0; i < count && i < slots_.size(); ++i) {
            if (!slots_[i].try_take()) continue;
            const Finally done{[&] { slots_[i].give_back(); }};
            fill(slots_[i]);
        }
    }

    /// A slot that may have no block yet; null if all are borrowed.
    [[nodiscard]] Slot* take() const {
        for (Slot& slot : slots_)
            if (slot.try_take()) return &slot;
        return nullptr;
    }

    void fill(Slot& taken) const {
        if (taken.block.size() == 0) taken.block = Buffer{block_size_};
    }

private:
    std::size_t block_size_ = 0;
    mutable Vector<Slot> slots_;
};

/// Holds a block of a pool until the scope ends.
class BorrowedBlock {
public:
    BorrowedBlock() = default;
    BorrowedBlock(const BorrowedBlock&) = delete;
    BorrowedBlock& operator=(const BorrowedBlock&) = delete;
    ~BorrowedBlock() {
        if (slot_ != nullptr) slot_->give_back();
    }

    /// Call it once. It allocates only if more blocks are in use than ever before, or than the pool keeps.
    [[nodiscard]] URGE_NOINLINE void* take(const BlockPool& pool) {
        slot_ = pool.take();
        if (slot_ == nullptr) return (own_ = Buffer{pool.block_size()}).data();
        pool.fill(*slot_);
        return slot_->block.data();
    }

private:
    BlockPool::Slot* slot_ = nullptr;
    Buffer own_;
};

} // namespace urge::detail
