#include "app/files/gallery/start_page.h"

#include "app/common/widgets/controls.h"
#include "app/common/widgets/look.h"
#include "app/files/gallery/gallery.h"
#include "views/common/text.h"

#include <QApplication>
#include <QFileInfo>

namespace rollscope::app {

StartPage::StartPage(QAction* openFiles, QAction* startNew)
    : m_gallery(new Gallery), m_sidebar(makeSidebar(openFiles, startNew))
{
    m_tabs->setProperty("role", "tabs");
    (new QHBoxLayout(m_tabs))->setSpacing(0);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(0);
    row->addWidget(m_sidebar);
    row->addWidget(m_parts, 1);
    addPart("Learn", m_gallery);
    showPart(0);

    connect(m_gallery, &Gallery::openRequested, this, &StartPage::openRequested);
    followLook(this, [this](const Look& look) {
        m_sidebar->setFixedWidth(look.px(300));
        m_sidebar->layout()->setContentsMargins(look.margins(26, 22));
        m_sidebar->layout()->setSpacing(look.px(10));
        m_tabs->layout()->setContentsMargins(look.margins(3, 3));
        for (const QWidget* content : m_contents) {
            content->parentWidget()->layout()->setContentsMargins(look.px(26), look.px(16),
                                                                  look.px(14), look.px(16));
        }
    });
}

void StartPage::setInterview(QWidget* page)
{
    addPart("Interview", page);
}

void StartPage::addPart(const QString& name, QWidget* content)
{
    auto* scroll = new QScrollArea;
    scroll->setWidget(new QWidget);
    scroll->setWidgetResizable(true);
    scroll->setFrameShape(QFrame::NoFrame);
    scroll->setFocusPolicy(Qt::NoFocus);
    scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroll->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    auto* column = new QVBoxLayout(scroll->widget());
    // The gallery fills the page.
    column->addWidget(content, content == m_gallery ? 1 : 0);
    column->addStretch();
    m_contents << content;
    connect(qApp, &QApplication::focusChanged, content,
            [scroll, content](const QWidget* before, QWidget* now) {
                // Scroll only for keyboard navigation: not on a click, nor when the window is
                // activated.
                const bool isByKeyboard =
                    before != nullptr && QApplication::mouseButtons() == Qt::NoButton;
                if (isByKeyboard && content->isVisible() && content->isAncestorOf(now)) {
                    const QPoint middle = now->mapTo(scroll->widget(), now->rect().center());
                    scroll->ensureVisible(middle.x(), middle.y(), 0, scroll->height() / 3);
                    scrollIntoView(*now); // a section above it may just have been shown or hidden
                }
            });

    auto* tab = new Button(name, "tab");
    tab->setAccessibleName(name);
    tab->setCheckable(true);
    m_tabs->layout()->addWidget(tab);
    if (const QList<QPushButton*> tabs = m_tabs->findChildren<QPushButton*>(); tabs.size() > 1) {
        setTabOrder(tabs[tabs.size() - 2], tab);
    }
    connect(tab, &Button::clicked, this, [this, index = m_parts->addWidget(scroll)] {
        showPart(index);
        setFocus();
    });
}

/// A focus proxy would make Tab skip everything that comes before it.
void StartPage::focusInEvent(QFocusEvent* /*event*/)
{
    m_contents[m_parts->currentIndex()]->setFocus();
}

void StartPage::showPart(int index)
{
    m_parts->setCurrentIndex(index);
    for (int each = 0; QPushButton * tab : m_tabs->findChildren<QPushButton*>()) {
        tab->setChecked(each++ == index);
    }
}

QFrame* StartPage::makeSidebar(QAction* openFiles, QAction* startNew)
{
    const auto paragraph = [](const QString& text, const char* role) {
        QLabel* label = plainLabel(text, role);
        label->setWordWrap(true);
        return label;
    };
    auto* open = new Button("Open…");
    open->follow(openFiles);
    auto* fresh = new Button("New Scenario");
    fresh->follow(startNew);
    m_recent->setSpacing(0);

    auto* side = new QFrame;
    side->setProperty("role", "side");
    auto* column = new QVBoxLayout(side);
    column->addWidget(plainLabel("Rollscope", "masthead"));
    column->addWidget(paragraph("How a Kubernetes Deployment rolls out, step by step.", "lead"));
    column->addWidget(m_tabs);
    column->addSpacing(14);
    column->addWidget(plainLabel("Your files", "heading"));
    column->addWidget(paragraph("Open a manifest of your own to see what its next rollout will "
                                "do, or drop files or a folder on this window.",
                                "dim"));
    column->addWidget(open);
    column->addWidget(fresh);
    column->addLayout(m_recent);
    column->addStretch();
    return side;
}

void StartPage::setRecentFiles(const QStringList& paths)
{
    while (const std::unique_ptr<QLayoutItem> item{m_recent->takeAt(0)}) {
        delete item->widget();
    }
    for (const QString& path : paths) {
        // The column scales with the font, so one width suits every scale.
        const QString name =
            QFontMetrics(textFont(14)).elidedText(QFileInfo(path).fileName(), Qt::ElideMiddle, 220);
        auto* link = new Button(withLiteralAmpersands(name), "link");
        link->setToolTip(plainTip(path));
        connect(link, &Button::clicked, this, [this, path] { emit openRequested(path); });
        m_recent->addWidget(link);
    }
}

} // namespace rollscope::app
