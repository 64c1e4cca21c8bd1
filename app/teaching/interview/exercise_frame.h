#pragma once

#include "app/common/widgets/controls.h"
#include "app/common/widgets/look.h"

#include <QBoxLayout>
#include <QFrame>
#include <QScrollArea>

namespace rollscope::app {

/// The card around an exercise: what it is, the time left, and the ways on and out.
class ExerciseFrame : public QWidget {
    Q_OBJECT

public:
    ExerciseFrame(QAction* next, QAction* leave);

    /// Destroys the one before it. Null leaves it empty.
    void setBody(QWidget* body);
    void setHeading(const QString& place, const QString& title);
    void setTimeLeft(const QString& text, bool isUp);
    /// An empty text hides Next. Until the exercise is done, it is not the button that stands out.
    void setWays(const QString& next, bool isDone, const QString& leave);
    /// Why results are not being saved; empty if they are.
    void setTrouble(const QString& trouble);
    void setAside(bool isAside);
    void setLook(const Look& look);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void placeCard();

    Look m_look;
    bool m_isAside = false;
    QFrame* m_card = new QFrame(this);
    QLabel* m_place = plainLabel({}, "chapter");
    QLabel* m_timeLeft = plainLabel({}, "strong");
    QLabel* m_title = plainLabel({}, "title");
    QLabel* m_trouble = plainLabel("Results are not being saved", "harm");
    QScrollArea* m_scroll = new QScrollArea;
    QHBoxLayout* m_ways = new QHBoxLayout;
    Button* m_next = new Button({});
    Button* m_leave = new Button({}, "link");
};

} // namespace rollscope::app
