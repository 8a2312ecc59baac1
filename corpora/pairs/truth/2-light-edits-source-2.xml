<document reference="2-light-edits.txt">
  <feature name="plagiarism" this_offset="124" this_length="353" source_reference="source-2.txt" source_offset="93" source_length="352"/>
</document>
