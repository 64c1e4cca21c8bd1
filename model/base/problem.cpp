#include "model/base/problem.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

namespace rollscope {
namespace {

std::string linesOf(const std::vector<Problem>& problems)
{
    std::string text;
    for (const Problem& problem : problems) {
        text += (text.empty() ? "" : "\n") + problemText(problem);
    }
    return text;
}

} // namespace

std::string problemText(const Problem& problem)
{
    const Place& place = problem.place;
    if (!place.source) {
        return problem.message;
    }
    if (place.line == 0) {
        return fmt::format("{}: {}", place.source->name, problem.message);
    }
    return fmt::format("{}:{}:{}: {}", place.source->name, place.line, place.column,
                       problem.message);
}

InputError::InputError(std::vector<Problem> problems)
    : std::runtime_error(linesOf(problems)), m_problems(std::move(problems))
{
}

InputError::InputError(Place place, std::string message)
    : InputError(std::vector<Problem>{{std::move(place), std::move(message)}})
{
}

void Problems::error(Place place, std::string message)
{
    errors.push_back({std::move(place), std::move(message)});
}

void Problems::warn(Place place, std::string message)
{
    warnings.push_back({std::move(place), std::move(message)});
}

void Problems::add(Problems more)
{
    std::ranges::move(more.errors, std::back_inserter(errors));
    std::ranges::move(more.warnings, std::back_inserter(warnings));
}

void Problems::throwIfAnyError() const
{
    if (!errors.empty()) {
        throw InputError(errors);
    }
}

} // namespace rollscope
