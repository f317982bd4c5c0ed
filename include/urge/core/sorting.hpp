#pragma once

#include "memory.hpp"

#include <algorithm>

namespace urge::detail {

/// std::stable_sort, whose buffer would bypass URGE_ALLOCATOR.
template <class T, class Before>
void sort_stably(Vector<T>& items, const Before& before) {
    Vector<T*> order;
    for (T& item : items) order.push_back(&item);
    std::sort(order.begin(), order.end(),
              [&](const T* a, const T* b) { return a < b ? !before(*b, *a) : before(*a, *b); });
    Vector<T> sorted;
    sorted.reserve(items.size());
    for (T* item : order) sorted.push_back(std::move(*item));
    items = std::move(sorted);
}

} // namespace urge::detail
