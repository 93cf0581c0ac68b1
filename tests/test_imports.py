from graphlib import TopologicalSorter

import grimp


def test_no_imports_form_a_circle_not_even_those_for_typing():
    graph = grimp.build_graph("bot", cache_dir=None)
    order = TopologicalSorter(
        {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    )
    assert "bot.client" in list(order.static_order())  # a circle raises, and names its modules
