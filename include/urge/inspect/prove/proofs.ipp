#pragma once

#include "maths_mode.hpp"
#include "proofs.hpp"
#include <urge/core/suggestion.hpp>
#include <urge/core/wording.hpp>

namespace urge {

namespace detail::proving::inline URGE_MATHS {

[[nodiscard]] inline String indented(std::string_view lines) {
    String text;
    while (!lines.empty()) {
        const std::string_view line = lines.substr(0, lines.find('\n'));
        text += join("         ", line, '\n');
        lines.remove_prefix((std::min)(line.size() + 1, lines.size()));
    }
    return text;
}

URGE_FUNC String describe(const Witness& witness) {
    return join(witness.situation.json(), witness.running.empty() ? String{} : " while " + in_quotes(witness.running),
                witness.seed ? join(" with seed ", *witness.seed) : String{});
}

[[nodiscard]] inline String headline_of(const Proof& proof) {
    const String name = in_quotes(proof.name);
    if (proof.question == Proof::Question::expect) return "expectation " + name;
    if (proof.witness) return join("option ", name, " can win, as in ", describe(*proof.witness));
    return proof.verdict == Proof::Verdict::refuted ? join("option ", name, " can never win")
                                                    : join("whether option ", name, " can win");
}

[[nodiscard]] inline String json_of(const Proof& proof) {
    String line = join(R"({"check": ")", proof.question == Proof::Question::expect ? "expect" : "can_win",
                       R"(", "name": )", json_text(proof.name), R"(, "result": ")", name_of(proof.verdict), '"');
    if (const auto& witness = proof.witness) {
        line += join(R"(, "situation": )", witness->situation.json());
        if (!witness->running.empty()) line += join(R"(, "while": )", json_text(witness->running));
        if (witness->seed) line += join(R"(, "seed": )", *witness->seed);
    }
    if (!proof.shadows.empty()) line += join(R"(, "shadows": )", json_list(proof.shadows, json_text));
    if (const auto& closest = proof.closest)
        line += join(R"(, "closest": {"option": )", json_text(closest->option), R"(, "score": )",
                     json_number(closest->score), R"(, "needed": )", json_number(closest->needed), R"(, "weight": )",
                     json_number(closest->weight), R"(, "situation": )", closest->situation.json(), '}');
    if (!proof.message.empty()) line += join(R"(, "message": )", json_text(proof.message));
    return line + "}\n";
}

} // namespace detail::proving::inline URGE_MATHS

URGE_FUNC const Proof& Proofs::find(Proof::Question question, std::string_view name) const {
    detail::Suggestion suggestion{name};
    for (const Proof& proof : results) {
        if (proof.question != question) continue;
        if (proof.name == name) return proof;
        suggestion.consider(proof.name);
    }
    const char* what = question == Proof::Question::expect ? "an expectation " : "an enabled option ";
    detail::fatal_misuse(
        detail::join("there is no result for ", what, detail::in_quotes(name), suggestion.hint()).c_str());
}

URGE_FUNC String Proofs::json() const {
    if (error) return detail::join(R"({"problem": )", detail::json_text(error->message()), "}\n");
    String lines;
    for (const Proof& proof : results) lines += detail::proving::json_of(proof);
    return lines;
}

URGE_FUNC String Proofs::written(bool with_proved) const {
    using namespace detail;
    if (error) return error->message() + '\n';
    String lines;
    for (const Proof& proof : results) {
        const bool proved = proof.verdict == Proof::Verdict::proved;
        if (proved && !with_proved) continue;
        lines += join(name_of(proof.verdict), proved ? "   " : "  ", proving::headline_of(proof), '\n',
                      proving::indented(proof.message));
    }
    for (const ProofWarning& warning : warnings) lines += join("warning  ", warning.message, '\n');
    lines += join(count(Proof::Verdict::proved), " proved");
    for (const Proof::Verdict verdict : {Proof::Verdict::refuted, Proof::Verdict::unknown, Proof::Verdict::vacuous})
        if (count(verdict) != 0) lines += join(", ", count(verdict), ' ', name_of(verdict));
    return join(lines, warnings.empty() ? String{} : ", " + counted(warnings.size(), "warning"), '\n');
}

} // namespace urge
