#pragma once

#include "app/common/widgets/controls.h"
#include "app/stage/knobs/knob_controls.h"
#include "model/editing/knob_table.h"

#include <QHBoxLayout>

namespace rollscope::app {

/// One knob: its name, its value, a slider or its choices, and a remark under them.
class KnobRow : public QWidget {
    Q_OBJECT

public:
    explicit KnobRow(const KnobSpec& rule);

    void showReading(const KnobState& reading, const QString& remark);
    /// Focuses the row's control.
    void takeFocus();

signals:
    void turned(const rollscope::editing::KnobValue& value);
    /// The values between these two signals are undone as one edit.
    void grabbed();
    void released();
    void refused(const QString& why);

private:
    void addChoices(QHBoxLayout& line);
    void addNumber(QHBoxLayout& line);
    void showNumber();
    void enter(QString typed);

    const KnobSpec& m_rule;
    KnobState m_reading;
    std::vector<double> m_stops; ///< the slider's values

    QLabel* m_remark = plainLabel({}, "remark");
    // A row has either segments, a combo box, or a number field with the widgets below.
    QList<Button*> m_segments;
    KnobComboBox* m_menu = nullptr;
    KnobField* m_field = nullptr;
    QLabel* m_unit = nullptr;
    Button* m_percent = nullptr;
    KnobSlider* m_slider = nullptr;
};

} // namespace rollscope::app
