#include "app/stage/knobs/knob_row.h"

#include "app/common/widgets/look.h"
#include "views/common/text.h"

#include <QAbstractButton>
#include <QSignalBlocker>

#include <algorithm>
#include <cmath>
#include <set>

namespace rollscope::app {
namespace {

QString knobNumberText(double number)
{
    return QString::number(number, 'g', 10);
}

/// Round values, closer together at the low end, and the present one.
std::vector<double> sliderStops(const KnobSpec& rule, const KnobState& reading)
{
    constexpr int eachUpTo = 16;
    std::set<double> stops{18, 20, 24,  25,  30,  32,  40,  45,  50,  60,
                           75, 90, 100, 120, 150, 180, 240, 300, 450, 600};
    const bool isPercent = reading.value.isPercent;
    const bool isShort = rule.unit != KnobSpec::Unit::WholeSeconds && reading.sliderMax <= 48;
    if (isPercent || isShort) {
        stops.clear();
    }
    for (int stop = 0; stop <= (isPercent || isShort ? reading.sliderMax : eachUpTo);
         stop += isPercent ? 5 : 1) {
        stops.insert(stop);
    }
    if (rule.takesFractions()) {
        stops.insert(0.5);
    }
    const double end = std::min(reading.most, std::max(reading.sliderMax, reading.value.number));
    std::erase_if(stops, [&](double stop) { return stop < reading.least || stop > end; });
    stops.insert({reading.value.number, end});
    return {stops.begin(), stops.end()};
}

QString unitText(const KnobSpec& rule, const KnobState& reading)
{
    switch (rule.unit) {
    case KnobSpec::Unit::WholeSeconds:
    case KnobSpec::Unit::Seconds: return "s";
    case KnobSpec::Unit::PerSecond: return "a second";
    case KnobSpec::Unit::Cpus: return reading.value.number == 1 ? "CPU" : "CPUs";
    case KnobSpec::Unit::CountOrPercent: {
        const int pods = reading.pods.value_or(0);
        const QString noun = pods == 1 ? "Pod" : "Pods";
        const bool isAsTyped = !reading.value.isPercent && pods == reading.value.number;
        return isAsTyped ? noun : QString("= %1 %2").arg(pods).arg(noun);
    }
    case KnobSpec::Unit::Count:
    case KnobSpec::Unit::Choice: break;
    }
    return {};
}

} // namespace

KnobRow::KnobRow(const KnobSpec& rule) : m_rule(rule)
{
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    auto* line = new QHBoxLayout;
    column->addLayout(line);
    line->addWidget(plainLabel(qt(rule.label), "dim"), 1);
    if (rule.unit == KnobSpec::Unit::Choice) {
        addChoices(*line);
    } else {
        addNumber(*line);
    }
    m_remark->setWordWrap(true);
    column->addWidget(m_remark);
    followLook(this, [this](const Look& look) {
        layout()->itemAt(0)->layout()->setSpacing(look.px(3));
        if (m_field) {
            m_field->setFixedWidth(look.px(56));
        }
    });
}

void KnobRow::addChoices(QHBoxLayout& line)
{
    const auto choose = [this](int position) { emit turned({static_cast<double>(position)}); };
    if (m_rule.choices.size() > 2) {
        m_menu = new KnobComboBox;
        m_menu->setAccessibleName(qt(m_rule.label));
        m_menu->setFocusPolicy(Qt::TabFocus);
        for (const std::string_view choice : m_rule.choices) {
            m_menu->addItem(qt(choice));
        }
        line.addWidget(m_menu);
        connect(m_menu, &QComboBox::activated, this, choose);
        return;
    }
    auto* frame = new QFrame;
    frame->setProperty("role", "tabs");
    line.addWidget(frame);
    auto* segments = new QHBoxLayout(frame);
    segments->setContentsMargins(2, 2, 2, 2);
    segments->setSpacing(0);
    // Not a QButtonGroup: Tab would reach only one button, and the arrow keys are playback
    // shortcuts.
    for (const std::string_view choice : m_rule.choices) {
        auto* segment = new Button(qt(choice), "segment");
        segment->setCheckable(true);
        segment->setAccessibleName(qt(m_rule.label) + ": " + segment->text());
        connect(segment, &Button::clicked, this,
                [choose, position = segments->count()] { choose(position); });
        m_segments << segment;
        segments->addWidget(segment);
    }
}

void KnobRow::addNumber(QHBoxLayout& line)
{
    const QString name = qt(m_rule.label);
    m_field = new KnobField(name, "value");
    m_field->setAlignment(Qt::AlignRight);
    line.addWidget(m_field);
    m_unit = plainLabel({}, "strong");
    line.addWidget(m_unit);
    if (m_rule.unit == KnobSpec::Unit::CountOrPercent) {
        m_percent = new Button("%", "small");
        m_percent->setCheckable(true);
        m_percent->setAccessibleName(name + " as a percentage");
        m_percent->setToolTip("As a percentage of the replicas");
        line.addWidget(m_percent);
        connect(m_percent, &Button::clicked, this,
                [this] { emit turned(KnobValue(m_reading.inOtherUnit)); });
    }
    m_slider = new KnobSlider;
    m_slider->setAccessibleName(name);
    layout()->addWidget(m_slider);

    connect(m_field, &KnobField::nudged, m_slider,
            [this](int notches) { m_slider->setValue(m_slider->value() + notches); });
    connect(m_field, &KnobField::entered, this, &KnobRow::enter);
    connect(m_slider, &QSlider::sliderPressed, this, &KnobRow::grabbed);
    connect(m_slider, &QSlider::sliderReleased, this, &KnobRow::released);
    connect(m_slider, &QSlider::valueChanged, this,
            [this](int stop) { emit turned({m_stops[stop], m_reading.value.isPercent}); });
}

void KnobRow::showReading(const KnobState& reading, const QString& remark)
{
    m_reading = reading;
    m_remark->setText(remark);
    m_remark->setVisible(!remark.isEmpty());
    const int position = static_cast<int>(reading.value.number);
    if (!m_segments.isEmpty()) {
        for (Button* segment : m_segments) {
            segment->setChecked(m_segments.indexOf(segment) == position);
        }
    } else if (m_menu) {
        m_menu->setCurrentIndex(position);
    } else {
        showNumber();
    }
}

void KnobRow::showNumber()
{
    const KnobValue& value = m_reading.value;
    m_field->showText(knobNumberText(value.number) + (value.isPercent ? "%" : ""));
    m_unit->setText(unitText(m_rule, m_reading));
    m_unit->setVisible(!m_unit->text().isEmpty());
    // The slider's own value is only the number of its stop.
    m_slider->setAccessibleDescription((m_field->text() + ' ' + m_unit->text()).trimmed());
    if (m_percent) {
        m_percent->setChecked(value.isPercent);
    }
    // Do not change the slider's range during a drag.
    if (!m_slider->isSliderDown()) {
        const QSignalBlocker quiet(m_slider);
        m_stops = sliderStops(m_rule, m_reading);
        m_slider->setRange(0, static_cast<int>(m_stops.size()) - 1);
        m_slider->setValue(
            static_cast<int>(std::ranges::find(m_stops, value.number) - m_stops.begin()));
    }
}

void KnobRow::takeFocus()
{
    if (m_field) {
        m_field->setFocus();
        m_field->selectAll();
    } else {
        (m_menu ? m_menu : static_cast<QWidget*>(m_segments.front()))->setFocus();
    }
}

void KnobRow::enter(QString typed)
{
    const bool isPercent = m_percent && typed.endsWith('%');
    if (isPercent || typed.endsWith('s')) {
        typed.chop(1);
    }
    bool isNumber = false;
    const double number = std::round(typed.replace(',', '.').toDouble(&isNumber) * 1000) / 1000;
    const bool isOfItsKind = isNumber && (m_rule.takesFractions() || number == std::floor(number));
    if (isOfItsKind && number >= m_reading.least && number <= m_reading.most) {
        emit turned({number, isPercent});
    } else if (isOfItsKind && m_percent && number == 0) {
        emit refused("maxSurge and maxUnavailable cannot both be 0. Raise the other first.");
    } else {
        emit refused(QString("%1 takes a %2 from %3 to %4.")
                         .arg(qt(m_rule.label), m_rule.takesFractions() ? "number" : "whole number",
                              knobNumberText(m_reading.least), knobNumberText(m_reading.most)));
    }
}

} // namespace rollscope::app
