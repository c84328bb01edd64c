import json

import networkx as nx
import pytest
from helpers import SHARED, needs_shared

import aisearch as ai
from aisearch import reading

TRIANGLE = {("A", "B", 6), ("A", "C", 10), ("B", "C", 2.5)}
NET = nx.Graph([(a, b, {"weight": cost}) for a, b, cost in sorted(TRIANGLE)])


def edges(graph):
    return {(*((a, b) if graph.is_directed() else sorted((a, b))), cost) for a, b, cost in graph.edges(data="weight")}


@pytest.mark.parametrize(
    "text",
    [
        "A B 6\nA C 10\nB C 2.5",
        "from,to,cost\r\nA,B,6\r\nA,C,10\r\nB,C,2.5\r\n\r\n",
        "Roads, week 3\n\nkm;Target;Source\n6;B;A\n10;C;A\n2,5;C;B\n",
        "\tA\tB\t6\t\n\tA\tC\t10\t\n\tB\tC\t2.5\t",
        "id,a,b,fare,note\n1,A,B,6,new\n2,A,C,10,\n3,B,C,2.5,slow",
        "von,nach,Kosten\nA,B,6\nA,C,10\nB,C,2.5\nTotal,,18.5",
        "# roads\nA  B  6 # main\nA  C  10\nB  C  2,5\nB  A  6",
        "| from | to | cost |\n|---|---|---|\n| A | B | 6 km |\n| A | C | 10 km |\n| B | C | 2.5 km |",
        "A-B 6\nA-C: 10\nB – C 2.5",
        "A，B，６\nA，C，１０\nB，C，２.５",
        ",A,B,C\nA,0,6,10\nB,6,0,2.5\nC,10,2.5,0",
        "A -- B (6)\nA -- C(10)\nB -- C (2.5)",
        "6,A,B\n10,A,C\n2.5,B,C",
        "```csv\nA,B,6,main road\nA,C,10\nB,C,2.5\n```",
        "c,b,a,town,remarks\n10,6,,A,old\n2.5,,6,B,\n,2.5,10,C,",
        "A B C\nA - 6 10\nB 6 - 2.5\nC 10 2.5 -",
        '{"A": {"B": 6, "C": 10}, "B": {"A": 6, "C": 2.5}, "C": {"A": 10, "B": "2.5"}}',
        '[["A", "B", 6], ["A", "C", 10], ["B", "C", 2.5]]',
        json.dumps(nx.node_link_data(NET, edges="links")),
        "\n".join(nx.generate_graphml(NET)),
        "graph { A -- B [label=6]; A -- C [label=10, penwidth=2]; B -- C [label=2.5] }",
    ],
)
def test_one_graph_written_in_many_ways(text):
    graph = ai.parse_graph(text)
    assert edges(graph) == TRIANGLE
    assert graph.graph["reading"] == "Read as undirected: 3 nodes, 3 edges."


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_encodings(tmp_path, encoding):
    (tmp_path / "roads.csv").write_bytes("起点,终点,费用\n北京,天津,6\n天津,济南,5\n".encode(encoding))
    assert edges(ai.read_graph(tmp_path / "roads.csv")) == {("北京", "天津", 6), ("天津", "济南", 5)}


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("A B 6\nB A 7", {"directed": True}, {("A", "B", 6), ("B", "A", 7)}),
        ("A -> B 6\nB -> C 0", {}, {("A", "B", 6), ("B", "C", 0)}),
        (",A,B\nA,,6\nB,7,", {}, {("A", "B", 6), ("B", "A", 7)}),
        ("digraph { A -> B }", {}, {("A", "B", 1)}),
        ('{"A": ["B"]}', {}, {("A", "B", 1)}),
    ],
)
def test_directed_graphs(text, options, expected):
    graph = ai.parse_graph(text, **options)
    assert edges(graph) == expected
    assert "as directed" in graph.graph["reading"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1,2,3\n2,3,4\n3,1,5", {("1", "2", 3), ("2", "3", 4), ("1", "3", 5)}),
        ("start,end,5\nend,to,2", {("end", "start", 5), ("end", "to", 2)}),
        (
            "New York, Los Angeles, 6\nNew York, Area 51, 2",
            {("Los Angeles", "New York", 6), ("Area 51", "New York", 2)},
        ),
        ("#1,#2,5\n#2,#3,4", {("#1", "#2", 5), ("#2", "#3", 4)}),
        ("A B 1\nA B 5", {("A", "B", 1), ("A", "B", 5)}),
        ('A,B,"1,200.5"\nB,C,"1,300"', {("A", "B", 1200.5), ("B", "C", 1300)}),
        ("from,to\nA,B", {("A", "B", 1)}),
        ("NA,null,1", {("NA", "null", 1)}),
    ],
)
def test_tables_that_look_like_something_else(text, expected):
    assert edges(ai.parse_graph(text)) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("from,to,cost\nA,B,6\nA,C,1O", "Line 3: the cost '1O' is not a number. It has the letter O"),
        ("A,B,six\nA,C,10\nB,C,2", "Line 1: the cost 'six'"),
        ("X,Y,1O\nA,C,10\nB,C,2", "Line 1: the cost '1O'"),
        ("A,B,6\nA,C,\nB,C,2", "Line 2 has no cost"),
        ("A D\nA C 10\nB C 2", "Line 1 has no cost"),
        ("A,B,6\nA C 10\nB,C,2", "Line 2 is not separated"),
        ("A,B,6\nA,C,2,5\nB,C,2", "Line 2 has 4 cells"),
        ("A B -6", "Line 1: the cost is -6"),
        ("A B 6\nB C nan", "Line 2"),
        ("A;B;1,234\nB;C;5", "Line 1: '1,234' is ambiguous"),
        ("A,B,6 km\nB,C,5 mi\nC,D,4 km", "Line 2.*The others are in km"),
        ("A B 6\nB A 7", "Line 2 gives B to A the cost 7.*directed"),
        ("from,to,km,minutes\nA,B,6,9", "'km' or 'minutes'"),
        ('A,B,6\n"A,C,10\nB,C,2', "Line 2"),
        (",A,B,Cork\nA,,6,1\nB,6,,2\nCrok,1,2,", "no row is headed 'Cork'. Did you mean 'Crok'"),
        ("A B 6\nb C 2\nB D 1", "Line 2 has 'b' where other lines have 'B'"),
        ('{"A": {"B": 6}, "A": {"C": 1}}', "'A' stands twice"),
        ('{"A": {"B": 6,}}', "Line 1, column 1[45]"),
        ('{"A": {"B": null}}', "from A to B has no cost"),
        ("graph { A -- B [label=6]; B -- C }", "from B to C has no cost"),
        ("graph { A -- B [label=6, weight=2] }", "'label' or 'weight'"),
        ("graph { A -- }", "not valid DOT.*line 1"),
        ("<graphml><graph>", "not valid GraphML"),
        ("S -> A 1\nS -> B -> G 2", "Line 2 is not one edge"),
        ("A -> B C\nB -> D", "Line 1 seems to have several"),
        ("A: B\nB: C", "Line 1 seems to list neighbours"),
        ("AB 3\nBC 4", "Line 1 has one name and a number"),
        ("S -> A & B\nA -> t", "terminals: t1 t2"),
        ("", "nothing to read"),
    ],
)
def test_no_cost_is_guessed_or_dropped(text, message):
    with pytest.raises(ai.ProblemError, match=message):
        ai.parse_graph(text)


def test_choosing_the_cost():
    assert edges(ai.parse_graph("from,to,km,minutes\nA,B,6,9", cost="minutes")) == {("A", "B", 9)}


@pytest.mark.parametrize(
    "text", ["A,14\nB,0", "node;h\nA;14,0\nB;0\n", "A: 14\nB = 0", "h(A) = 14\nh(B) = 0", '{"A": 14, "B": 0}']
)
def test_estimates(text):
    assert reading.parse_estimates(text) == {"A": 14, "B": 0}


@pytest.mark.parametrize("estimate", ["NaN", "n/a", "", "about 6", "#DIV/0!"])
def test_a_faulty_first_estimate_is_no_header(estimate):
    with pytest.raises(ai.ProblemError, match="Line 1"):
        reading.parse_estimates(f"A,{estimate}\nB,0\nC,1")


def test_the_other_families():
    rules = reading.parse("S -> A:2 | B:1 & t:1\nA ->\nB -> t:3\nterminals: t")
    written = reading.parse(
        '{"start": "S", "terminals": ["t"], "graph": {"S": [{"A": 2}, {"B": 1, "t": 1}], "A": [], "B": [{"t": 3}]}}'
    )
    assert rules.groups == written.groups
    assert ai.ao_star(rules).cost == 5
    assert ai.minimax(reading.parse("[[3, 12], [2, 4]]")).value == 3


def test_files_that_cannot_be_read(tmp_path):
    (tmp_path / "big.csv").write_bytes(b"A,B,1\n" * 2_000_000)
    with pytest.raises(ai.LimitError, match="10 MB"):
        ai.read_graph(tmp_path / "big.csv")
    (tmp_path / "book.xlsx").write_bytes(b"PK\x03\x04" + bytes(range(256)))
    with pytest.raises(ai.ProblemError, match="save it as CSV"):
        ai.read_graph(tmp_path / "book.xlsx")
    with pytest.raises(ai.ProblemError, match="No such file"):
        ai.read_graph(tmp_path / "absent.csv")


@needs_shared
def test_one_map_as_people_save_it():
    folder = SHARED / "cases" / "files"
    for path in set(folder.iterdir()) - {folder / name for name in ("README.md", "estimates.csv", "bad_cost.csv")}:
        graph, ends = ai.read_graph(path), ("北京", "郑州") if "chinese" in path.name else "AE"
        assert (ai.uniform_cost(ai.GraphProblem(graph, *ends)).cost, graph.number_of_edges()) == (17, 6), path
