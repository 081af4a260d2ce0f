<?xml version="1.0" encoding="UTF-8"?>
<puzzleset>
<puzzle type="grid" defaultcolor="c1">
<title>Boat</title>
<color name="white" char=".">ffffff</color>
<color name="c1" char="#">000000</color>
<color name="c2" char="a">ff0000</color>
<color name="c3" char="b">ffd700</color>
<color name="c4" char="c">0000ff</color>
<clues type="columns">
<line><count color="c2">1</count><count color="c4">2</count></line>
<line><count color="c3">1</count><count color="c2">2</count><count color="c4">2</count></line>
<line><count color="c3">2</count><count color="c2">3</count><count color="c4">1</count></line>
<line><count color="c3">3</count><count color="c2">3</count><count color="c4">1</count></line>
<line><count color="c3">4</count><count color="c2">3</count><count color="c4">1</count></line>
<line><count>6</count><count color="c2">3</count><count color="c4">1</count></line>
<line><count color="c2">1</count><count color="c3">3</count><count color="c2">3</count><count color="c4">1</count></line>
<line><count color="c2">1</count><count color="c3">2</count><count color="c2">3</count><count color="c4">1</count></line>
<line><count color="c3">1</count><count color="c2">2</count><count color="c4">2</count></line>
<line><count color="c2">1</count><count color="c4">2</count></line>
</clues>
<clues type="rows">
<line><count>1</count><count color="c2">2</count></line>
<line><count color="c3">1</count><count>1</count></line>
<line><count color="c3">2</count><count>1</count><count color="c3">1</count></line>
<line><count color="c3">3</count><count>1</count><count color="c3">2</count></line>
<line><count color="c3">4</count><count>1</count><count color="c3">3</count></line>
<line><count>1</count></line>
<line><count color="c2">10</count></line>
<line><count color="c2">8</count></line>
<line><count color="c4">2</count><count color="c2">6</count><count color="c4">2</count></line>
<line><count color="c4">10</count></line>
</clues>
<solution type="goal">
<image>
|.....#aa..|
|....b#....|
|...bb#b...|
|..bbb#bb..|
|.bbbb#bbb.|
|.....#....|
|aaaaaaaaaa|
|.aaaaaaaa.|
|ccaaaaaacc|
|cccccccccc|
</image>
</solution>
</puzzle>
</puzzleset>
