#pragma once

#include "model/explanation/wording/explanation.h"

#include <QFont>
#include <QRectF>
#include <QString>

#include <vector>

namespace rollscope::app {

/// Where the parts of an explanation stand on its card, in design units.
struct ExplanationLayout {
    QRectF eyebrow;
    QRectF headline;
    QFont bodyFont;
    QRectF why;
    QRectF meanwhile;

    QRectF arithmeticBox; ///< empty if there is none
    QRectF arithmetic;    ///< its lines, within the box
    int arithmeticSize = 0;
    std::vector<QString> arithmeticLines; ///< padded, so that their columns align
};

/// The same at every step of a story, so that the view above never jumps.
double explanationHeight(int trackCount);

/// Type shrinks until everything fits.
ExplanationLayout layOutExplanation(const Explanation& explanation, const QRectF& card);

// For the back of a room, where the card is narrow for its type. The headline has all of its width,
// and where the other tracks stand is left out rather than made small.
double largeExplanationHeight(double cardWidth);
ExplanationLayout layOutLargeExplanation(const Explanation& explanation, const QRectF& card);

} // namespace rollscope::app
