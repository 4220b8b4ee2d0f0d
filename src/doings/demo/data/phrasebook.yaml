# Model-written material for the demo. Each habit has what its people do, and how, and what they
# say and call themselves.
habits:
  fitness:
    did: [went to the gym, went for a run, ran a marathon, lifted weights, went to yoga, went swimming,
          did a workout, rode my bike, ran five miles, went for a jog, joined a gym, did some pushups]
    how: ["", with my trainer, to get fit, for my training plan, with the running club,
          after a warm-up, for some cardio, in my new trainers]
    say: [My legs are so sore, Leg day again, New running shoes make all the difference,
          Protein shakes never taste good, Rest days are the hardest part of training]
    bio: [runner, gym regular, health and fitness fan]
  cooking:
    did: [made dinner, cooked pasta, made soup, cooked a curry, made a salad, cooked breakfast,
          made pancakes, grilled some chicken, tried a new recipe, made lasagna, cooked rice, made tacos]
    how: ["", with fresh herbs, from scratch, with extra garlic, in the new pan,
          with plenty of spices, from a cookbook, with olive oil]
    say: [Garlic improves everything, A sharp knife is the best kitchen tool, The kitchen smells amazing,
          Leftovers are the best lunch, This recipe needs more salt]
    bio: [home cook, food lover, recipe collector]
  baking:
    did: [baked a cake, baked cookies, baked bread, made brownies, baked a pie, made cupcakes,
          baked muffins, made a cheesecake, baked scones, made banana bread, decorated a cake, bought flour]
    how: ["", for the bake sale, for dessert, for a tea party, in my new apron, for baking class,
          for a sweet treat, for the bakery]
    say: [Butter is the secret, Sourdough takes patience, The oven runs too hot,
          There is flour all over the floor, Frosting hides every mistake]
    bio: [baker, sourdough keeper, cake enthusiast]
  pets:
    did: [walked my dog, fed my cat, played with my dog, adopted a puppy, took my dog to the vet,
          gave my dog a bath, adopted a kitten, fed the fish, played with my cat, bought dog food,
          took my cat to the vet, trained my dog]
    how: ["", like a good pet owner, after puppy class, on the vet's advice, with the pet sitter,
          after feeding time, with the groomer, near the kennel]
    say: [Dogs are better than people, The cat owns this house, Fur on every sweater,
          Puppies never get tired, The vet bill is enormous]
    bio: [dog person, animal lover, cat owner]
  films:
    did: [watched a movie, watched a documentary, went to the movies, saw a film, watched a comedy,
          watched a horror movie, rented a movie, went to the cinema, watched a thriller, watched tv,
          saw a movie, watched a cartoon]
    how: ["", with some popcorn, for film club, for movie night, with the other film fans,
          after the trailers, before the oscars, during the film festival]
    say: [The sequel is never as good, Popcorn costs too much, That ending makes no sense,
          No spoilers please, The director deserves an award]
    bio: [film buff, cinema fan, amateur critic]
  reading:
    did: [read a book, went to the library, finished a novel, bought a book, read a poem, read the newspaper,
          borrowed a book, went to the bookstore, read a magazine, wrote a story, wrote a poem, read a biography]
    how: ["", for book club, after the author's reading, with the other readers,
          during the book fair, for my reading list, on the librarian's advice,
          between two chapters]
    say: [One more chapter, The bookshelf is full again, Paperbacks beat screens,
          This author can really write, Libraries are a treasure]
    bio: [bookworm, reader and writer, library lover]
  music:
    did: [played the guitar, went to a concert, played the piano, wrote a song, listened to music,
          bought an album, sang a song, played the drums, went to band practice, recorded a song,
          listened to a new album, sang karaoke]
    how: ["", with the band, after my music lesson, before the gig, with the singer,
          during the music festival, with my music teacher, after the sound check]
    say: [This chorus is stuck in my head, Vinyl sounds warmer, The band is on tour again,
          New strings sound so bright, Turn the volume up]
    bio: [musician, guitar player, music addict]
  garden:
    did: [planted tomatoes, mowed the lawn, watered the plants, planted a tree, worked in the garden,
          picked apples, raked the leaves, planted flowers, pulled weeds, trimmed the hedge, bought seeds,
          picked strawberries]
    how: ["", in my gardening gloves, with the gardener, for the garden club, near the greenhouse,
          by the flower beds, at the allotment, next to the vegetable patch]
    say: [The roses are blooming, Slugs are the enemy, Compost is magic, The soil is too dry,
          Spring cannot come soon enough for the seedlings]
    bio: [gardener, nature lover, plant collector]
  study:
    did: [passed my exam, studied for a test, wrote an essay, went to class, did my homework, took a test,
          went to a lecture, finished my thesis, failed a quiz, studied chemistry, wrote a paper, took notes]
    how: ["", at university, on campus, before finals, with my classmates, for my degree,
          for the professor, at college]
    say: [Finals week is brutal, This professor talks too fast, The campus is so crowded,
          Textbooks cost a fortune, One more semester to go]
    bio: [student, lifelong learner, graduate student]
  work:
    did: [went to work, gave a presentation, attended a meeting, wrote a report, worked overtime,
          met a client, left work early, sent an email, had a job interview, finished a project,
          went to a conference, signed a contract]
    how: ["", for my boss, with my colleagues, before the deadline, for the company,
          with my manager, for my new job, with the sales team]
    say: [This meeting could be an email, Deadlines everywhere, The office printer is broken again,
          Hard work pays off, My inbox is out of control]
    bio: [hard worker, project manager, career minded]
  family:
    did: [called my mom, visited my grandma, took my kids to the park, played with my kids,
          took my son to school, visited my parents, called my dad, hugged my daughter,
          put the baby to bed, went to a family reunion, picked up my kids, visited my aunt]
    how: ["", with the whole family, before the family dinner, with my relatives,
          after the school run, with the grandparents, like a good parent, with the children]
    say: [Family comes first, Toddlers have endless energy, Kids grow up so fast,
          Bedtime is a battle, Grandma knows best]
    bio: [proud parent, family first, mother of three]
  travel:
    did: [booked a flight, went to the beach, flew to paris, packed my suitcase, visited a museum,
          went on a road trip, took a train, booked a hotel, went to the airport, visited a castle,
          went on vacation, drove to the coast]
    how: ["", with the other tourists, for my holiday, with my travel guide, on a travel deal,
          for my trip abroad, with a tour group, with my new passport]
    say: [Jet lag is real, Window seat or nothing, The passport is nearly full,
          Airports all look the same, So many countries still to see]
    bio: [traveller, always on the road, explorer]
  shopping:
    did: [went shopping, bought new shoes, went to the mall, bought a dress, bought a jacket,
          returned a sweater, ordered a handbag, bought some jeans, tried on a coat, bought a hat,
          went to the thrift store, bought a necklace]
    how: ["", during the sales, with a gift card, with my stylist, for my wardrobe,
          on a shopping spree, with a discount code, after the fashion show]
    say: [Everything is on sale, The closet is overflowing, This colour is in fashion again,
          Free shipping is a trap, Nothing ever fits]
    bio: [fashion fan, bargain hunter, style blogger]
  outdoors:
    did: [went hiking, went camping, went fishing, climbed a mountain, caught a fish, built a campfire,
          went kayaking, hiked a trail, went skiing, walked in the woods, pitched a tent, went sailing]
    how: ["", in the national park, in the wilderness, with the park ranger, near the lake,
          in the highlands, with the hiking club, by the waterfall]
    say: [The view from the summit is worth it, Mosquitoes everywhere, The lake is so calm,
          Good boots matter, Fresh mountain air cures everything]
    bio: [hiker, outdoors and nature, happy camper]
  games:
    did: [played video games, played chess, played cards, bought a new game, played a board game,
          played poker, solved a puzzle, won a game, built a computer, beat the game, did a crossword,
          played trivia]
    how: ["", for game night, with the other gamers, before the tournament, at the games club,
          with my guild, at the gaming cafe, with the other players]
    say: [This boss is impossible, The server is lagging, Just one more level,
          The dice hate me, The new console looks great]
    bio: [gamer, puzzle solver, chess player]
  faith:
    did: [went to church, said a prayer, read the bible, sang in the choir, went to mass, lit a candle,
          volunteered at the shelter, donated to charity, went to bible study, donated blood,
          volunteered at the food bank, attended a service]
    how: ["", with the pastor, with the congregation, after the sermon, for the parish,
          with my prayer group, with the priest, for lent]
    say: [Count your blessings, Faith moves mountains, What a moving sermon, Love your neighbour,
          Grateful for this community]
    bio: [believer, church volunteer, faith and kindness]

when: ["", today, yesterday, this morning, last night, on saturday, on sunday, after lunch, on friday,
       this afternoon, last week, again]
openings: ["I", "I", "I", "I", "I just", "I finally", "So I", "Guess what? I"]
endings: [".", ".", "!", "", " #happy", ". It was great."]
not_done: ["I wish I {}.", "If I {} I would be happier.", "I dreamt I {}.", "I never {}.",
           'My friend said "I {}" and laughed.', "RT @somebody: I {}"]
small_talk: [Good morning everyone, What a week, The weather is strange lately, Coffee first,
             "Is it the weekend yet?", Traffic is terrible, So tired, Happy birthday to my best friend,
             Time flies, That is hilarious]
places: [from the north, from the coast, city dweller, small town life, opinions my own]
