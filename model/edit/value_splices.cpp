#include "model/edit/value_splices.h"

#include "model/edit/gaps.h"
#include "model/source/print.h"

namespace rollscope {
namespace {

/// A string keeps its kind of quotes.
std::string inlineText(const SplicedText& text, const Value& old, const Value& wanted, bool isFlow)
{
    if (wanted.isString() && old.isString() && text.isAt(startOf(old), "\"'")) {
        std::string quoted = canonicalJson(wanted);
        const bool suitsSingle = quoted.find_first_of("'\\") == std::string::npos;
        return text.isAt(startOf(old), "'") && suitsSingle ? '\'' + wanted.text() + '\'' : quoted;
    }
    return isFlow || hasEntries(wanted) ? flowText(wanted, text.syntax()) : blockText(wanted, 0);
}

} // namespace

void replaceValue(SplicedText& text, const Value& old, const Value& wanted,
                  const Surroundings& around)
{
    const std::size_t start = startOf(old);
    const std::size_t previous = text.bytes().substr(0, start).find_last_not_of(" \t\r\n") + 1;
    const bool isBlock = hasEntries(old) && !text.isAt(start, "[{*") && !around.isFlow;
    if (isBlock && around.isUnderKey) {
        // Unless a comment is in the way, the new value joins its key.
        const bool joins = text.between(lineStart(text.bytes(), previous), previous).find('#') ==
                           std::string_view::npos;
        const std::string margin = joins ? " " : text.columnOf(start) > around.indent ? "" : "  ";
        text.splice(joins ? previous : start, endOf(old),
                    margin + inlineText(text, old, wanted, false));
    } else if (hasEntries(wanted) && !around.isFlow && around.isUnderKey &&
               !startsItsLine(text.bytes(), start)) {
        text.splice(previous, endOf(old));
        text.addLineAfter(endOf(old), around.indent + 2, blockText(wanted, around.indent + 2));
    } else if (hasEntries(wanted) && !around.isFlow && !around.isUnderKey &&
               text.isAt(start, "*")) {
        text.splice(start, endOf(old), blockText(wanted, text.columnOf(start)));
    } else {
        text.splice(start, endOf(old),
                    (start == endOf(old) ? " " : "") +
                        inlineText(text, old, wanted, around.isFlow));
    }
}

} // namespace rollscope
