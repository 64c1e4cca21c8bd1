#include "model/explanation/report/text_table.h"

#include "model/base/text.h"

#include <algorithm>
#include <ranges>

namespace rollscope::explanation {

std::string textTable(const std::vector<TextRow>& rows)
{
    std::vector<std::size_t> widths;
    for (const TextRow& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t column = 0; column < row.size(); ++column) {
            widths[column] = std::max(widths[column], charactersIn(row[column]));
        }
    }
    std::string text;
    for (const TextRow& row : rows) {
        std::string line;
        for (std::size_t column = 0; column < row.size(); ++column) {
            line += row[column];
            line.append(widths[column] - charactersIn(row[column]) + 2, ' ');
        }
        line.erase(line.find_last_not_of(' ') + 1);
        text += line + '\n';
    }
    return text;
}

std::vector<std::string> wrappedLines(std::string_view text, std::size_t width)
{
    std::vector<std::string> lines;
    for (const auto part : std::views::split(text, ' ')) {
        const std::string_view word(part.begin(), part.end());
        if (lines.empty() || charactersIn(lines.back()) + 1 + charactersIn(word) > width) {
            // The unit of "90 s" takes its number along.
            const bool isUnit = word.substr(0, word.find_first_of(".,;:")) == "s";
            const std::size_t last =
                isUnit && !lines.empty() ? lines.back().rfind(' ') : std::string::npos;
            std::string line;
            if (last != std::string::npos) {
                line = lines.back().substr(last + 1) + ' ';
                lines.back().resize(last);
            }
            lines.push_back(line.append(word));
        } else {
            lines.back().append(" ").append(word);
        }
    }
    return lines;
}

} // namespace rollscope::explanation
