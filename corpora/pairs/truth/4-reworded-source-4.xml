<document reference="4-reworded.txt">
  <feature name="plagiarism" this_offset="116" this_length="393" source_reference="source-4.txt" source_offset="99" source_length="380"/>
</document>
