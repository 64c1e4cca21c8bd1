#pragma once

#include "model/base/yaml/field_reader.h"
#include "model/input/lesson_text.h"

namespace rollscope::input {

/// Those of the scenario that a text is about. With none, any name passes.
using TrackNames = std::span<const std::string>;

/// An unknown name is only a warning, since a knob can rename a track or take it away.
void checkTrackName(std::string_view name, const FieldReader& field, TrackNames tracks);

/// The items of a list, or the value itself.
std::vector<FieldReader> oneOrMore(const FieldReader& field);

// As with FieldReader, an unset value reads as empty, and mistakes go to the field's problems.

/// "It takes {duration of Recreate}." A brace is written twice.
LessonText readLessonText(const FieldReader& field, TrackNames tracks);
/// A text, or `{text, when}`.
LessonText readConditionalText(const FieldReader& field, TrackNames tracks);
/// "downtime = 0 and outcome = complete", or a list of such.
Condition readCondition(const FieldReader& field, TrackNames tracks);
/// One placeholder that names a figure, with or without its braces.
std::optional<Placeholder> readPlaceholder(const FieldReader& field, TrackNames tracks);
/// What could stand in another formula's place: a formula, or a word if that one reads words.
std::optional<Formula> readRivalOf(const Formula& other, const FieldReader& field,
                                   TrackNames tracks);

} // namespace rollscope::input
