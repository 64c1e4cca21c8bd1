#pragma once

#include "model/base/layers.h"

#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace rollscope {

/// One file as it was read, in UTF-8.
struct SourceText {
    std::string name;
    std::string text;
};

/// Where a value stands in its file. Without a source, it was not written anywhere.
struct Place {
    std::shared_ptr<const SourceText> source;
    int line = 0;   ///< from 1
    int column = 0; ///< from 1, in characters
    int offset = 0; ///< bytes into the text
    int length = 0; ///< bytes that an edit of this value replaces
};

struct Problem {
    Place place;
    std::string message;
};

/// "file:line:column: message", less whatever the place does not know.
std::string problemText(const Problem& problem);

/// Input that cannot be played: unreadable, refused by the API server's rules, or past a limit.
class InputError : public std::runtime_error {
public:
    explicit InputError(std::vector<Problem> problems);
    InputError(Place place, std::string message);

    const std::vector<Problem>& problems() const { return m_problems; }

private:
    std::vector<Problem> m_problems;
};

/// Thrown out of a computation whose stop was requested.
struct Cancelled : std::exception {};

/// Gathers everything that is wrong with an input, so that one reading reports it all.
struct Problems {
    std::vector<Problem> errors;
    std::vector<Problem> warnings;

    void error(Place place, std::string message);
    void warn(Place place, std::string message);
    void add(Problems more);
    void throwIfAnyError() const;
};

} // namespace rollscope
