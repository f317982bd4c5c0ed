#pragma once

#include "maths.hpp"

#include <entt/entity/registry.hpp>

#include <algorithm>
#include <array>
#include <vector>

// The game, which knows nothing of urge.
namespace colony {

inline constexpr unsigned frames_per_second = 60;

/// A worker's place on the map.
struct Body {
    Vec at;
};

/// Moments rather than levels, so that no system need visit a worker to make it hungrier or older.
struct Life {
    float ate_at;
    float slept_at;
    float ends_at;
    float broodiness; ///< From 0 to 1.
};

enum class Trade : std::uint8_t { farm, mine };
enum class SiteId : std::uint32_t {};

/// A field or a mine. Each plot of the map has one.
struct Site {
    Vec at;
    Trade trade;
    std::uint8_t hired = 0;
    std::array<entt::entity, 8> places{};

    [[nodiscard]] std::size_t vacancies() const { return places.size() - hired; }
    void hire(entt::entity worker) { places[hired++] = worker; }
    void dismiss(entt::entity worker) {
        const auto place = std::find(places.begin(), places.begin() + hired, worker);
        *place = places[--hired];
    }
};

struct Tally {
    std::size_t born = 0;
    std::size_t died_old = 0;
    std::size_t buried = 0;
    std::size_t landed = 0;
    std::size_t sailed = 0;
};

struct World {
    static constexpr float plot_width = 10;
    static constexpr std::size_t workers_per_plot = 8;

    entt::registry registry;
    // Held here because the registry would look a storage up at every read.
    entt::storage_for_t<Body>& bodies = registry.storage<Body>();
    entt::storage_for_t<Life>& lives = registry.storage<Life>();

    std::size_t founders;
    std::size_t plots_across = 3;
    std::vector<Site> sites;
    Random random;
    std::uint64_t frames = 0;
    float now = 0;
    std::size_t meals = founders;
    std::size_t ore = 0;
    Tally tally;

    World(std::uint64_t seed, std::size_t first_workers) : founders(first_workers), random{seed} {
        while (plots_across * plots_across * workers_per_plot < founders) ++plots_across;
        for (std::size_t y = 0; y < plots_across; ++y)
            for (std::size_t x = 0; x < plots_across; ++x) {
                const Vec middle = Vec{static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F} * plot_width;
                sites.push_back({random.around(middle, 3), random.chance(0.6F) ? Trade::farm : Trade::mine});
            }
    }

    void advance() { now = static_cast<float>(++frames) / frames_per_second; }

    [[nodiscard]] float width() const { return static_cast<float>(plots_across) * plot_width; }
    [[nodiscard]] Vec on_map(Vec at) const {
        return {std::clamp(at.x, 0.0F, width()), std::clamp(at.y, 0.0F, width())};
    }

    /// The most workers that it has room for. EnTT's default entity can number 1,048,575.
    [[nodiscard]] std::size_t capacity() const { return founders + founders / 25 + 1; }

    [[nodiscard]] Site& site(SiteId id) { return sites[static_cast<std::size_t>(id)]; }
    [[nodiscard]] const Site& site(SiteId id) const { return sites[static_cast<std::size_t>(id)]; }

    /// The sites of the three by three plots around a place.
    [[nodiscard]] std::array<SiteId, 9> sites_around(Vec at) const {
        const auto first_plot = [&](float along) {
            return std::clamp<std::size_t>(static_cast<std::size_t>(along / plot_width), 1, plots_across - 2) - 1;
        };
        const std::size_t corner = first_plot(at.y) * plots_across + first_plot(at.x);
        std::array<SiteId, 9> around{};
        for (std::size_t y = 0; y < 3; ++y)
            for (std::size_t x = 0; x < 3; ++x) around[y * 3 + x] = static_cast<SiteId>(corner + y * plots_across + x);
        return around;
    }

    /// It pans round a square in the middle of the map, at 3 units a second.
    [[nodiscard]] Vec camera() const {
        constexpr Vec corners[] = {{1, 1}, {3, 1}, {3, 3}, {1, 3}};
        const float sides = 3 * now / (width() / 2);
        const auto side = static_cast<std::size_t>(sides);
        const Vec from = corners[side % 4];
        return (from + (corners[(side + 1) % 4] - from) * (sides - static_cast<float>(side))) * (width() / 4);
    }
};

} // namespace colony
