set(CMAKE_AUTOMOC ON)

# Drawing needs no window, so the command line shares it. Only charts/ may include QCustomPlot.
file(GLOB drawing_sources CONFIGURE_DEPENDS theme/* charts/*)
add_library(headroom_charts STATIC ${drawing_sources})
target_link_libraries(headroom_charts PUBLIC headroom_results Qt6::Widgets
    PRIVATE QCustomPlotQt6::QCustomPlotQt6 Qt6::Svg)
target_precompile_headers(headroom_charts PRIVATE <QApplication> <QPainter> <QWidget> <QTimeZone> <functional> <span>)

file(GLOB window_sources CONFIGURE_DEPENDS *.cpp *.h commands/* dialogs/* editor/* models/* pages/*.* pages/bill/* pages/plan/*
    report/* state/* widgets/*)
add_library(headroom_ui STATIC ${window_sources})
target_link_libraries(headroom_ui PUBLIC headroom_charts headroom_notify headroom_settings)
# Wiring gains nothing from more optimisation, and builds much faster without it.
target_compile_options(headroom_ui PUBLIC $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang>>:-O1>)
target_precompile_headers(headroom_ui PRIVATE <QApplication> <QBoxLayout> <QDialog> <QLabel> <QMenu> <QPainter>
    <QPushButton> <QTableView> <QThread> <QTimeZone> <functional> <span> <stop_token>)
