#include "views/cluster/cluster_picture.h"

#include "views/common/boxes.h"
#include "views/common/text.h"

#include <QFontMetricsF>
#include <QLocale>

#include <algorithm>
#include <cmath>

namespace rollscope::views {

const PictureBox* ClusterPicture::findBox(const ItemKey& key) const
{
    const auto found = std::ranges::find(boxes, key, &PictureBox::key);
    return found == boxes.end() ? nullptr : &*found;
}

const PicturePod* ClusterPicture::findPod(const ItemKey& key) const
{
    const auto found = std::ranges::find(pods, key, &PicturePod::key);
    return found == pods.end() ? nullptr : &*found;
}

double iconAdvance(const QFont& font)
{
    return font.pixelSize() * 1.2;
}

double widthOf(const Phrase& phrase, const QString& wording)
{
    return textWidth(wording, phrase.font) + (phrase.icon ? iconAdvance(phrase.font) : 0);
}

QRectF addPhrase(PictureBox& box, QRectF& row, const Phrase& phrase, Qt::Alignment side)
{
    constexpr double spacing = 10;
    const auto fits = [&](const QString& wording) {
        return widthOf(phrase, wording) <= row.width() + 0.01;
    };
    const auto found = std::ranges::find_if(phrase.wordings, fits);
    QString text = found == phrase.wordings.end() ? QString() : *found;
    if (text.isEmpty() && phrase.mayElide && !phrase.wordings.isEmpty()) {
        text = QFontMetricsF(phrase.font)
                   .elidedText(phrase.wordings.last(), Qt::ElideMiddle,
                               row.width() - widthOf(phrase, {}));
    }
    if ((text.isEmpty() && !phrase.icon) || !fits(text) || row.isEmpty()) {
        return {};
    }
    const double width = widthOf(phrase, text);
    QRectF place = centred(row, width, phrase.font.pixelSize() + 2);
    if (side == Qt::AlignLeft) {
        place.moveLeft(cutLeft(row, width + spacing).left());
    } else if (side == Qt::AlignRight) {
        place.moveRight(cutRight(row, width + spacing).right());
    }
    box.texts.push_back({place, text, phrase.font, phrase.colour, phrase.icon});
    return place;
}

QString formatCount(std::int64_t number)
{
    return QLocale(QLocale::English).toString(static_cast<qlonglong>(number));
}

QColor paleFill(const Theme& theme, const QColor& hue, double strength)
{
    return theme.tint(
        QColor::fromHsv(hue.hsvHue(), hue.hsvSaturation(), std::max(hue.value(), 165)), strength);
}

QColor blendColours(const QColor& from, const QColor& to, double share)
{
    const QColor& first = from.alpha() == 0 ? to : from;
    const QColor& second = to.alpha() == 0 ? from : to;
    const auto mix = [share](int one, int other) {
        return static_cast<int>(std::lround(std::lerp(one, other, share)));
    };
    return {mix(first.red(), second.red()), mix(first.green(), second.green()),
            mix(first.blue(), second.blue()), mix(from.alpha(), to.alpha())};
}

} // namespace rollscope::views
