#pragma once

#include "document_builder.hpp"
#include "parser.hpp"

namespace urge::detail {

/// What rules a text out before it is parsed.
[[nodiscard]] inline std::optional<SyntaxError> unreadable(std::string_view text) {
    if (text.size() > most_file_bytes) return SyntaxError{0, "this is larger than the limit of 16 MiB"};
    const std::size_t nul = text.find('\0');
    const bool alternating = nul < 2 && char_at(text, nul + 2) == '\0' && text.find_first_not_of('\0') < 4;
    if (alternating || text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF") ||
        text.starts_with(std::string_view{"\0\0\xFE\xFF", 4}))
        return SyntaxError{0, "this is UTF-16 or UTF-32 text; save the file as UTF-8"};
    if (nul != text.npos) return SyntaxError{nul, "here is a NUL byte; expected UTF-8 text"};
    return std::nullopt;
}

URGE_FUNC void parse(std::string_view text, Document& document, JsonProblems& findings) {
    if (const auto error = unreadable(text)) return findings.add(error->offset, error->message);
    document.text = text;
    for (std::size_t spent = 0; spent <= most_file_bytes / 2 && !findings.full(); spent += text.size()) {
        DocumentBuilder builder{document};
        const std::optional<SyntaxError> error = builder.build();
        if (error) findings.add(error->offset, error->message);
        if (error && error->mend != 0) {
            document.text[error->mend_at] = error->mend;
            continue;
        }
        for (const Document::Node& key : builder.repeated_keys())
            findings.add(key.offset, join("the key ", in_quotes(document.strings.substr(key.first, key.count)),
                                          " is given twice; expected each key once"));
        if (!error) findings.root = Json{document};
        return;
    }
}

} // namespace urge::detail
