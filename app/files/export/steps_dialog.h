#pragma once

#include "app/files/export/formats.h"

#include <QDialog>

class QComboBox;
class QLabel;
class QPushButton;
class QSpinBox;

namespace rollscope::app {

/// Asks which steps a handout or an animation is to hold, and how they are to look.
class StepsDialog : public QDialog {
    Q_OBJECT

public:
    /// Offers no step that the window's request hides.
    StepsDialog(ExportRequest shown, const ExportFormat& format, QWidget* parent);

    ExportRequest request() const;

private:
    void addChoices();
    void addForm();
    void showBudget();

    ExportRequest m_shown;
    const ExportFormat& m_format;
    QSpinBox* m_first;
    QSpinBox* m_last;
    QComboBox* m_view;
    QComboBox* m_theme;
    QComboBox* m_size;
    QLabel* m_remark;
    QPushButton* m_accept;
};

} // namespace rollscope::app
