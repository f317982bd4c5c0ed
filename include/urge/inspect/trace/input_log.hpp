#pragma once

#include "ring_buffer.hpp"
#include "take_history.hpp"
#include <urge/decide/brain.hpp>
#include <urge/decide/choose/input_reader.hpp>
#include <urge/decide/choose/moment.hpp>
#include <urge/inspect/situation/situation.hpp>

namespace urge::detail {

/// Puts in a RingBuffer all that an agent of one brain could sense, costly inputs aside. A decision skips whatever
/// cannot change its result, but a changed brain may need just that, so this reads the sources itself.
class InputLog {
public:
    explicit InputLog(SharedBrain brain) : brain_(std::move(brain)), plans_(brain_->scopes.size()) {
        const Vector<Scope>& scopes = brain_->program.circuit.scopes();
        Map<std::pair<Index, Index>, Slots> wired;
        for (Index read = 0; read < brain_->reads.size(); ++read)
            wired[{brain_->program.reads[read].scope, brain_->program.reads[read].input}] = brain_->reads[read].where;
        Map<Index, Vector<Index>> inputs_by_set;
        for (Index input = 0; input < brain_->graph.inputs.size(); ++input)
            if (const Graph::Input& declared = brain_->graph.inputs[input]; !declared.costly)
                inputs_by_set[Names::find(brain_->names.sets, declared.of)].push_back(input);
        for (Index scope = 0; scope < scopes.size(); ++scope) {
            if (scope != 0) plans_[scopes[scope].parent].inner.push_back(scope);
            for (const Index input : inputs_by_set[scopes[scope].set]) {
                const auto found = wired.find(std::pair{scope, input});
                const Source& source = brain_->sources[input];
                if (const auto place =
                        found != wired.end() ? found->second : slots_of_unused(source, scopes[scope].depth))
                    add_probe(plans_[scope], input, *place);
            }
        }
        Vector<std::size_t> rooms{Arena::line};
        for (Index scope = 1; scope < scopes.size(); ++scope)
            rooms.push_back(rooms[scopes[scope].parent] + TargetList::room_for(*brain_->scopes[scope].set));
        lists_ = Buffer{*std::max_element(rooms.begin(), rooms.end())};
        for (const OptionCode& option : brain_->program.options) {
            if (!option.claim) continue;
            Index scope = option.scope;
            while (scopes[scope].depth != option.claim->per) scope = scopes[scope].parent;
            Vector<std::uint64_t>& pools = plans_[scope].pools;
            if (std::find(pools.begin(), pools.end(), option.claim->pool) == pools.end())
                pools.push_back(option.claim->pool);
        }
    }

    [[nodiscard]] const SharedBrain& brain() const { return brain_; }

    void put(RingBuffer& buffer, const Moment& moment) const {
        void* context[context_size];
        context[agent_slot] = moment.agent;
        context[world_slot] = moment.tick_context.world;
        float values[block_rows];
        const Vector<BoundSource>& probes = plans_[0].probes;
        for (std::size_t first = 0; first < probes.size(); first += block_rows) {
            const auto count = static_cast<Index>((std::min)(probes.size() - first, std::size_t{block_rows}));
            read_inputs(&probes[first], count, context, values);
            buffer.put_raw(values, count * sizeof *values);
        }
        put_inside(buffer, moment, context, 0, 0, Arena{lists_.data()});
    }

    /// Reads what `put` wrote. The rivals go to `history`, which must already say whether there is a coordinator.
    [[nodiscard]] Situation get(RecordReader& head, History& history) const {
        Situation situation;
        for (const Index input : plans_[0].inputs) situation.inputs[input_name(input)] = head.get<float>();
        get_inside(head, history, situation, 0);
        return situation;
    }

private:
    struct Plan {
        Vector<BoundSource> probes;
        Vector<Index> inputs;        ///< As `probes`.
        Vector<std::uint64_t> pools; ///< Those with a pool for each row of the scope.
        Vector<Index> inner;
    };

    /// An input that no option reads here was never wired. It can be read if it takes no enclosing target.
    [[nodiscard]] std::optional<Slots> slots_of_unused(const Source& source, Index depth) const {
        Slots place{.depth = static_cast<std::uint8_t>(depth)};
        for (Index i = 0; i < source.extras.size(); ++i) {
            if (i != source.own && source.extras[i] != brain_->vocabulary.world) return std::nullopt;
            place.of[i] = world_slot;
        }
        return place;
    }

    void add_probe(Plan& plan, Index input, const Slots& where) const {
        const Source& source = brain_->sources[input];
        plan.probes.push_back({source.read_one, source.function.get(), where, &source, source.offset});
        plan.inputs.push_back(input);
    }

    [[nodiscard]] const String& input_name(Index input) const { return brain_->graph.inputs[input].name; }

    URGE_INLINE void put_inside(RingBuffer& buffer, const Moment& moment, void** context, Index scope, std::uint64_t id,
                                const Arena& arena) const {
        for (const std::uint64_t pool : plans_[scope].pools)
            if (moment.mind->member != no_index)
                buffer.put(rivals_at(*moment.tick_context.seats, moment.mind->member, {pool, id, scope != 0}));
        for (const Index inner : plans_[scope].inner) put_set(buffer, moment, context, inner, arena);
    }

    /// In blocks: a count, the ids, a column per input, and what is inside each row. A count of 0 ends the set.
    URGE_NOINLINE void put_set(RingBuffer& buffer, const Moment& moment, void** context, Index scope,
                               Arena arena) const {
        const Plan& plan = plans_[scope];
        void*& own = context[first_target_slot + brain_->scopes[scope].where.depth];
        TargetList list{*brain_, scope, context, arena};
        const Finally close{[&] { list.close(); }};
        while (const unsigned count = list.next()) {
            buffer.put(count);
            buffer.put_raw(list.ids(), count * sizeof(std::uint64_t));
            own = list.block();
            put_columns(buffer, plan, context, list, count);
            for (unsigned row = 0; row < count && !(plan.pools.empty() && plan.inner.empty()); ++row) {
                own = list.block() + row * list.handle_size();
                put_inside(buffer, moment, context, scope, list.ids()[row], arena);
            }
        }
        buffer.put(0U);
    }

    URGE_NOINLINE static void put_columns(RingBuffer& buffer, const Plan& plan, Context context, const TargetList& list,
                                          unsigned count) {
        for (const BoundSource& probe : plan.probes) {
            float values[block_rows];
            probe.source->read_rows(probe.function, context, probe.where, list.block(), first_rows(count), values);
            buffer.put_raw(values, count * sizeof *values);
        }
    }

    void get_inside(RecordReader& head, History& history, Situation& facts, Index scope) const {
        for (std::size_t i = 0; history.head.coordinated && i < plans_[scope].pools.size(); ++i)
            if (const auto rivals = head.get<History::Rivals>();
                rivals.seated != 0 || rivals.wanting != 0 || rivals.promised)
                history.rivals.push_back(rivals);
        for (const Index inner : plans_[scope].inner) {
            auto& targets = facts.sets[brain_->names.set_names[brain_->program.circuit.scopes()[inner].set]];
            while (const auto count = head.get<unsigned>()) {
                targets.resize(targets.size() + count);
                const auto block = std::span{targets}.last(count);
                for (Situation::Target& target : block) target.id = head.get<std::uint64_t>();
                for (const Index input : plans_[inner].inputs)
                    for (Situation::Target& target : block) target.facts.inputs[input_name(input)] = head.get<float>();
                for (Situation::Target& target : block) get_inside(head, history, target.facts, inner);
            }
        }
    }

    SharedBrain brain_;
    Vector<Plan> plans_; ///< By scope.
    Buffer lists_;
};

} // namespace urge::detail
