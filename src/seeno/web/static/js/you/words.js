// The words of a recovery phrase, one for each byte. People keep phrases on paper, so no word may
// ever be changed or moved. Each Japanese word has three kana, and so needs no space after it.

const ENGLISH = `
  acorn anchor angel ankle apple apron arrow autumn bacon badge bagel bamboo
  banjo barn beetle bell bench bike bird blanket boat bone book boot
  bottle bowl brick bridge broom brush bubble bucket butter button cabin cactus
  cake camel camera candle canoe carpet carrot castle cave chair chalk cheese
  cherry chicken circle circus clock cloud clown coat cocoa coin comet cookie
  corn cotton crab crayon crown curtain daisy desk diamond dolphin donkey door
  dragon dream drum duck earth elbow engine farm feather fence finger fish
  flag flute forest fork fossil frog garden garlic ghost giant ginger giraffe
  glass glove goat gold goose grape guitar hammer harp helmet hill hippo
  honey horse hotel house igloo insect island jacket jelly jewel juice jungle
  kettle king kitchen kite kitten koala ladder lake lamp leaf lemon letter
  lily lion lizard lobster magnet mango mask melon milk mirror mitten monkey
  moon mountain muffin music napkin needle nest noodle nurse ocean olive orange
  otter oven paint panda paper parrot pasta peach peanut pebble pencil penguin
  pepper piano picnic pillow pilot pirate pizza planet plum pocket pony potato
  pumpkin puppy queen rabbit radio rainbow ribbon rice river robot rocket roof
  rope ruler salad sand scarf school seed shadow shark sheep shell ship
  shirt silver snail snake snow soap sock sofa soup spider sponge spoon
  spring square stamp star stone storm sugar summer swan table teapot tent
  thumb ticket tiger toast tomato tooth towel tower tractor train tree truck
  trumpet tunnel turtle valley violin wagon walnut water whale wheel window winter
  wizard wolf yarn zebra`;

const JAPANESE = `
  あかり あくび あさひ あした あたま あひる あられ いかだ いちご いるか いろり いわし
  うさぎ うちわ えいが えがお えのぐ えほん おかし おかゆ おくら おさら おしろ おちば
  おでこ おでん おてら おどり おなか おばけ おふろ おへそ おもち おやつ かえで かえる
  かかと かがみ かざり かぞく かたち かたな かつお かばん かびん かぶと かもめ からす
  からだ かるた かわら きいろ きこり きせつ きつね きのこ きぼう きもち きもの きりん
  きんか くうき くさり くじら くすり くらげ くるま くるみ けいと けしき けむし けむり
  げんき こいぬ こおり こかげ こけし こころ こたえ こたつ ことば こども ことり こねこ
  ごはん ごぼう こやぎ こゆび こんぶ さいふ さかな さくら さざえ さしみ さとう さばく
  さんご さんぽ さんま しあい しおり しかく しじみ しずく しぜん しっぽ しばふ しぶき
  しらす しるし すいか すがた すきま すずめ すなば すみれ すもう すもも せいざ せかい
  せなか せのび そうじ たいこ たから たきび たたみ たぬき たまご たらこ だるま たわし
  だんご たんす たんぼ ちから ちくわ ちまき つきみ つくえ つくし つばき つばさ つばめ
  つぼみ つみき つらら てがみ てじな てまり でんわ とうげ とうふ とかげ とけい とびら
  とんび とんぼ なかま なぎさ なすび なまえ なまず なみだ におい にもつ ぬりえ ねいろ
  ねがい ねぐせ ねごと ねずみ ねんど のはら のれん はかせ はさみ はしご はしら はたけ
  はだし ばった はなび はにわ はまべ はやし ひかり ひたい ひつじ ひなた ひみつ ひよこ
  ひらめ ひるね ひろば ふくろ ふしぎ ぶたい ふたご ふたば ぶどう ふとん へちま ほうき
  ぼうし ほくろ ほたて ほたる ぼたん ほっぺ ほのお まくら まぐろ まつげ まつり まほう
  まゆげ まんが みかん みこし みさき みどり みなと みのり みらい むかし むすび めがね
  めじろ めだか もうふ もぐら もなか もみじ もやし もよう やかん やさい やなぎ ゆうひ
  ゆかた よあけ よぞら よもぎ らくだ らっこ らっぱ りんご れきし れんが ろうか わかば
  わかめ わさび わたげ わらび`;

export const WORDS = { en: ENGLISH.trim().split(/\s+/), ja: JAPANESE.trim().split(/\s+/) };
